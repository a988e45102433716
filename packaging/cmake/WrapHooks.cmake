# Makes the recorder for a static MLIR from the one for a shared MLIR. There a hook cannot have the
# name of MLIR's function, so it gets the one that the linker's --wrap sends the calls to.
#
#   cmake -DARCHIVE=… -DFOLDER=… -DNM=… -DOBJCOPY=… -DAR=… -DCOMPILER=… -P WrapHooks.cmake

macro(run)
  execute_process(COMMAND ${ARGV} WORKING_DIRECTORY ${FOLDER} COMMAND_ERROR_IS_FATAL ANY)
endmacro()

file(MAKE_DIRECTORY ${FOLDER})
run(${NM} --defined-only --extern-only ${ARCHIVE} OUTPUT_VARIABLE symbols ERROR_QUIET)
string(REGEX MATCHALL " T _ZNK?4(mlir|llvm)[A-Za-z0-9_]+" hooks "${symbols}")
if(NOT hooks)
  message(FATAL_ERROR "${ARCHIVE} defines no hooks. Build irscope without link-time optimization.")
endif()
list(TRANSFORM hooks REPLACE " T " "")

foreach(hook IN LISTS hooks)
  string(APPEND renames "${hook} __wrap_${hook}\n")
  string(APPEND flags "-Wl,--wrap=${hook}\n")
  string(APPEND declarations "extern char __wrap_${hook}[], __real_${hook}[];\n")
  string(APPEND pairs "  __wrap_${hook}, __real_${hook},\n")
endforeach()
file(WRITE ${FOLDER}/renames.txt "${renames}")
file(WRITE ${FOLDER}/wrap.rsp "${flags}-Wl,--undefined=irscopeWrappedFunctions\n")
file(WRITE ${FOLDER}/Wrapped.c "${declarations}static void *const pairs[] = {\n${pairs}  0};
void *const *irscopeWrappedFunctions(void) { return pairs; }\n")

run(${COMPILER} -fPIC -c Wrapped.c)
# A hook on a class's first virtual function brings a second copy of its vtable and its type.
run(${OBJCOPY} --redefine-syms=renames.txt --wildcard --weaken-symbol=_ZT?N4mlir*
  ${ARCHIVE} libwrapped.a)
run(${AR} rs libwrapped.a Wrapped.o)
