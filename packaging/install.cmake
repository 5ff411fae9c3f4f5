# What `cmake --install` puts where. Every path is relative, so an installed tree can be moved.
include(GNUInstallDirs)

# After an installation by root, the build folder's owner may remove this list, but not write it.
install(CODE "file(REMOVE [[${PROJECT_BINARY_DIR}/install_manifest.txt]])")

# mpa finds PASCALERRS beside itself, and that does not belong in bin. So bin has a link.
set(own_folder lib/megapascal)
install(TARGETS mpa DESTINATION ${own_folder})
file(RELATIVE_PATH way_to_mpa ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_PREFIX}/${own_folder}/mpa)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/packaging)
file(CREATE_LINK ${way_to_mpa} ${PROJECT_BINARY_DIR}/packaging/mpa SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/packaging/mpa TYPE BIN)

set(completions ${CMAKE_CURRENT_LIST_DIR}/completions)
set(data ${CMAKE_INSTALL_DATADIR})
install(FILES ${completions}/mpa.bash DESTINATION ${data}/bash-completion/completions RENAME mpa)
install(FILES ${completions}/mpa.fish DESTINATION ${data}/fish/vendor_completions.d)
# Debian's zsh looks in site-functions only under /usr/local, and in vendor-completions only under /usr.
foreach(folder site-functions vendor-completions)
  install(FILES ${completions}/mpa.zsh DESTINATION ${data}/zsh/${folder} RENAME _mpa)
endforeach()

# The manual page is made from the program that is being installed.
set(manual_page ${PROJECT_BINARY_DIR}/packaging/mpa.1)
install(CODE "set(mpa [[$<TARGET_FILE:mpa>]])\nset(manual_page [[${manual_page}]])\nset(version ${PROJECT_VERSION})")
install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/manual_page.cmake)
install(FILES ${manual_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/packaging/pascaln.1 ${PROJECT_BINARY_DIR}/packaging/pascals.1
              ${PROJECT_BINARY_DIR}/packaging/pascalt.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
foreach(name pascaln pascals pascalt)
  file(WRITE ${PROJECT_BINARY_DIR}/packaging/${name}.1 ".so man1/mpa.1\n")
endforeach()

set(manual ${CMAKE_INSTALL_DATAROOTDIR}/doc/megapascal)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${manual})
install(FILES LICENSE DESTINATION ${manual} RENAME copyright)
install(DIRECTORY docs DESTINATION ${manual})
install(DIRECTORY examples DESTINATION ${manual} REGEX "\\.(expected|args|pcode|OVR|html|schedule|folded)$" EXCLUDE)

# docs/licences.md lists the Debian packages of which mpa holds a part. Their notices are those of the versions built in.
file(STRINGS docs/licences.md rows REGEX "^\\|.*\\| `[a-z0-9-]+` \\|$")
list(TRANSFORM rows REPLACE ".*`([a-z0-9-]+)` \\|$" "\\1")
foreach(package ${rows})
  file(GLOB notices /usr/share/doc/${package}/copyright /usr/share/doc/${package}/copyright.fonts*)
  install(FILES ${notices} DESTINATION ${manual}/licences/${package})
  if(NOT notices)
    install(CODE "message(WARNING \"The notice of ${package} is not at hand. Add it before you pass this mpa on.\")")
  endif()
endforeach()
