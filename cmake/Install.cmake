# What `cmake --install` puts in place. The installed tree can be moved as a whole.
include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/skirmish")

install(DIRECTORY include/skirmish TYPE INCLUDE)
foreach(form IN ITEMS shared static)
  install(TARGETS skirmish_${form} EXPORT skirmish-${form})
  install(EXPORT skirmish-${form} NAMESPACE skirmish:: DESTINATION "${package_dir}")
endforeach()
write_basic_package_version_file(skirmish-config-version.cmake COMPATIBILITY SameMajorVersion)
configure_file(cmake/skirmish-config.cmake.in skirmish-config.cmake @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/skirmish-config.cmake" cmake/Dependencies.cmake
              "${PROJECT_BINARY_DIR}/skirmish-config-version.cmake" DESTINATION "${package_dir}")

file(RELATIVE_PATH include_from_pkgconfig "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
set(private_libraries "")
if(NOT SKIRMISH_BUILD_DEPENDENCIES)
  set(private_libraries "-lyaml -ljansson -lutf8proc")
  if(SKIRMISH_XLSX)
    string(APPEND private_libraries " -lexpat -lminizip -lz")
  endif()
endif()
configure_file(cmake/skirmish.pc.in skirmish.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/skirmish.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

install(DIRECTORY schema examples DESTINATION "${CMAKE_INSTALL_DATADIR}/skirmish" USE_SOURCE_PERMISSIONS OPTIONAL
        PATTERN __pycache__ EXCLUDE PATTERN build EXCLUDE)
install(FILES README.md LICENSE TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC)

if(TARGET skirmish)
  install(TARGETS skirmish)
endif()
if(TARGET descriptions)
  install(FILES "${PROJECT_BINARY_DIR}/cli/skirmish.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES "${PROJECT_BINARY_DIR}/cli/skirmish.bash" RENAME skirmish
          DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
  install(FILES "${PROJECT_BINARY_DIR}/cli/_skirmish" DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/site-functions")
endif()
