# The build tree has the layout of an installed one, so that the program finds its lessons in both.
set(folder ${PROJECT_BINARY_DIR}/share/irscope/lessons)
file(MAKE_DIRECTORY ${folder})
file(GLOB lessons CONFIGURE_DEPENDS lessons/*.json)
# A lesson that was renamed would otherwise be there twice.
file(GLOB built ${folder}/*)
foreach(file IN LISTS built)
  cmake_path(GET file STEM name)
  if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/lessons/${name}.json)
    file(REMOVE ${file})
  endif()
endforeach()
foreach(lesson IN LISTS lessons)
  cmake_path(GET lesson STEM name)
  configure_file(lessons/${name}.json ${folder}/ COPYONLY)
  configure_file(lessons/${name}.mlir ${folder}/ COPYONLY)
  if(IRSCOPE_RECORDER)
    # Recorded now, so that the viewer can replay it without MLIR.
    add_custom_command(OUTPUT ${folder}/${name}.irscope
      COMMAND ${CMAKE_COMMAND} -E rm -f ${folder}/${name}.irscope
      COMMAND irscope lessons --check ${folder}/${name}.json -o ${folder}/${name}.irscope
      DEPENDS irscope-worker ${folder}/${name}.json ${folder}/${name}.mlir
      COMMENT "Recording the lesson ${name}")
    list(APPEND sessions ${folder}/${name}.irscope)
  endif()
endforeach()
add_custom_target(lessons ALL DEPENDS ${sessions})

install(DIRECTORY ${folder} DESTINATION share/irscope COMPONENT viewer)
install(FILES example.mlir DESTINATION share/irscope COMPONENT viewer)
install(FILES icons/irscope.svg DESTINATION share/icons/hicolor/scalable/apps COMPONENT viewer)
