# The .deb and the tarball that `cpack` makes from what install.cmake lists.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_NAME megapascal)
set(CPACK_PACKAGE_FILE_NAME megapascal-${PROJECT_VERSION}-linux-x86_64)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The Megapascal authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "runs Turbo Pascal 7 programs as Unix commands")
set(CPACK_PACKAGE_DESCRIPTION "A compiler, an interpreter and a translator to native code, with the PC that the
programs were written for. It also grades, debugs and traces them.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# mpa does without each of these: native code, the window, the debugger's line editing, and listings of machine code.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc | clang, libc6-dev, libsdl2-2.0-0, libedit2, libzydis4.0")
include(CPack)
