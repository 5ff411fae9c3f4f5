# Lists the trace page's style sheets and modules for page.c, which embeds them.
set(page_folder ${CMAKE_CURRENT_LIST_DIR}/page)
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS RELATIVE ${page_folder} ${page_folder}/*.css ${page_folder}/*.js)
set(page_rows "")
foreach(path ${page_files})
  string(MAKE_C_IDENTIFIER trace_page_${path} symbol)
  string(APPEND page_rows "PAGE_FILE(${symbol}, \"${path}\")\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/trace_page_files.def CONTENT "${page_rows}")

list(APPEND page_files page.html)
list(TRANSFORM page_files PREPEND ${page_folder}/)
set_source_files_properties(src/trace/page.c PROPERTIES OBJECT_DEPENDS "${page_files}"
                            INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/generated)
