# A product is rounded before it is added, on every processor.
set(IRSCOPE_FLOAT_OPTIONS -ffp-contract=off -fno-math-errno)

foreach(layer IN ITEMS record driver interpreter native check playback reduce repair host)
  add_subdirectory(${layer})
endforeach()
