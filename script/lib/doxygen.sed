# Rewrites what Doxygen 1.9 misreads in a header. Each line keeps its number.

# Doxygen would drop all that such a namespace holds, and programs never write its name.
s/::inline ALPAKA_INSTRUCTION_SET//

# It would be taken for the name of a function.
s/explicit\(false\) //

# Specialisations in std have no scope in the reference.
/^struct std::/s/^struct std::[a-z_]+<.*>( :.*)?$/struct for_std/

# A class that derives from another instance of itself is taken for a cycle.
/^ +struct Marks[ <]/,/\{/s/Marks</Base</g

# In a concept, `typename T::Member` is taken for the name of a declaration.
/^ +concept ClaimsHold/,/;$/s/.*//
