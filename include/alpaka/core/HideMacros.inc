// Sets aside the short macros of <complex.h>, <windows.h> and Qt, which the library and its dependencies use as names.
// Each header that programs include starts with this file, and ends with RestoreMacros.inc.

#pragma push_macro("I")
#undef I
#pragma push_macro("complex")
#undef complex
#pragma push_macro("min")
#undef min
#pragma push_macro("max")
#undef max
#pragma push_macro("signals")
#undef signals
#pragma push_macro("slots")
#undef slots
#pragma push_macro("emit")
#undef emit
#pragma push_macro("foreach")
#undef foreach
#pragma push_macro("forever")
#undef forever
