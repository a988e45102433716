# Three components, which are also the three Debian packages: viewer, recorder and development.

set_target_properties(irscope irscope-window PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS irscope irscope-window DESTINATION bin COMPONENT viewer)
install(FILES desktop/irscope.desktop DESTINATION share/applications COMPONENT viewer)
install(FILES desktop/irscope.xml DESTINATION share/mime/packages COMPONENT viewer)
install(FILES desktop/org.irscope.irscope.metainfo.xml DESTINATION share/metainfo COMPONENT viewer)
install(FILES desktop/irscope.1 DESTINATION share/man/man1 COMPONENT viewer)
install(FILES desktop/irscope.bash DESTINATION share/bash-completion/completions RENAME irscope
  COMPONENT viewer)
install(DIRECTORY ../docs DESTINATION share/doc/irscope COMPONENT viewer)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION share/doc/irscope COMPONENT viewer)

if(IRSCOPE_RECORDER)
  set_target_properties(irscope-worker irscope-opt irscope-capture irscope-stand-in PROPERTIES
    INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS irscope-worker irscope-opt DESTINATION bin COMPONENT recorder)
  install(TARGETS irscope-capture irscope-launcher irscope-late-loader irscope-stand-in
    DESTINATION lib/irscope COMPONENT recorder)

  include(CMakePackageConfigHelpers)
  set(package lib/cmake/irscope)
  install(FILES cmake/Recorder.cmake DESTINATION ${package} COMPONENT development)
  install(FILES ${IRSCOPE_WRAPPED_DIR}/libwrapped.a ${IRSCOPE_WRAPPED_DIR}/wrap.rsp
    DESTINATION lib/irscope COMPONENT development)
  install(FILES ${IRSCOPE_WRAPPED_DIR}/engine/libwrapped.a ${IRSCOPE_WRAPPED_DIR}/engine/wrap.rsp
    DESTINATION lib/irscope/engine COMPONENT development)
  install(TARGETS irscope_engine DESTINATION lib/irscope COMPONENT development)
  install(TARGETS irscope_record irscope_session irscope_input irscope_trace irscope_support EXPORT irscopeTargets
    DESTINATION lib COMPONENT development)
  install(DIRECTORY ../core/engine/record/include/ DESTINATION include COMPONENT development)
  install(EXPORT irscopeTargets NAMESPACE irscope:: DESTINATION ${package} COMPONENT development)
  configure_package_config_file(cmake/irscopeConfig.cmake.in irscopeConfig.cmake
    INSTALL_DESTINATION ${package})
  write_basic_package_version_file(irscopeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/irscopeConfig.cmake
    ${CMAKE_CURRENT_BINARY_DIR}/irscopeConfigVersion.cmake
    DESTINATION ${package} COMPONENT development)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The irscope maintainers")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_VIEWER_PACKAGE_NAME irscope)
set(CPACK_DEBIAN_VIEWER_DESCRIPTION "The window and the command line. It replays sessions without MLIR.")
set(CPACK_DEBIAN_VIEWER_PACKAGE_DEPENDS "graphviz, qt6-qpa-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_VIEWER_PACKAGE_RECOMMENDS "irscope-recorder, fonts-inter")
set(CPACK_DEBIAN_RECORDER_PACKAGE_NAME irscope-recorder)
set(CPACK_DEBIAN_RECORDER_DESCRIPTION "The worker that records MLIR 22's passes and runs the IR.")
set(CPACK_DEBIAN_RECORDER_PACKAGE_DEPENDS "irscope (= ${PROJECT_VERSION}), libmlir-22")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME libirscope-dev)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION "The recorder as a library, for other compilers.")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "libmlir-22-dev, llvm-22-dev, mlir-22-tools, libzstd-dev, libseccomp-dev")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_RECOMMENDS lld-22)
include(CPack)
