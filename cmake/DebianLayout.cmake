# Run by CPack on the staged files, to move those that Debian keeps elsewhere than other systems do.
set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
if(CPACK_GENERATOR STREQUAL DEB AND EXISTS "${share}/zsh")
  file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
  file(RENAME "${share}/doc/skirmish/LICENSE" "${share}/doc/skirmish/copyright")
endif()
