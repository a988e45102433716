# A product is rounded before it is added, on every processor.
set(IRSCOPE_FLOAT_OPTIONS -ffp-contract=off -fno-math-errno)

foreach(layer IN ITEMS record driver interpreter native check playback reduce repair host)
  add_subdirectory(${layer})
endforeach()

# All of the worker in one archive, for irscope::opt.
add_library(irscope_engine STATIC)
foreach(layer IN ITEMS record driver interpreter native check playback reduce repair host logs protocol analysis explain)
  target_sources(irscope_engine PRIVATE $<TARGET_OBJECTS:irscope_${layer}>)
endforeach()
irscope_wrap_hooks(irscope_engine ${IRSCOPE_WRAPPED_DIR}/engine irscope_engine_wrapped)
