# Writes <output> with one line for each name that the first group of <pattern> matches in the file <header>.
# In <line>, \1 stands for the name.
function(list_names output header pattern line)
    file(READ "${header}" text)
    string(REGEX MATCHALL "${pattern}" lines "${text}")
    list(TRANSFORM lines REPLACE "${pattern}" "${line}\n")
    list(REMOVE_DUPLICATES lines)
    list(JOIN lines "" content)
    file(CONFIGURE OUTPUT "${output}" CONTENT "${content}")
endfunction()
