#pragma once

// Objects that the program and all its shared libraries have in common. Symbols cannot do that: a program exports none
// to its plugins, and visibility, version scripts and RTLD_LOCAL hide the rest. So each of these modules carries an ELF
// note that points to an empty list, and all use the list of the module that was loaded first. Systems without
// ELF use a plain variable as the list, which is as widely shared as their loaders make its symbol.

#include "alpaka/target/Config.hpp"
#include "alpaka/target/LoadedModules.hpp"

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace alpaka::detail
{
    namespace elf
    {
        //! If the module has our note, stores the address of its list in `*list` and ends the search.
        ALPAKA_FN_RARE auto findList(Module* loaded, std::size_t /*bytes*/, void* list) -> int
        {
            for(auto const* segment = loaded->segments; segment != loaded->segments + loaded->segmentCount; ++segment)
            {
                if(segment->type != noteSegment)
                    continue;
                // A note has three words (the sizes of its name and content, and its type), a name and a content.
                // Each word is tried as its start: mold puts notes of different padding into one segment, so a walk
                // from note to note would lose step.
                for(std::uintptr_t at = 0; at + 24 <= segment->bytes; at += 4)
                {
                    auto const start = loaded->base + segment->address + at;
                    auto* const note = reinterpret_cast<std::int32_t*>(start); // NOLINT(performance-no-int-to-ptr)
                    auto* const name = reinterpret_cast<char*>(note + 3);
                    if(note[0] == 7 && note[1] == 4 && note[2] == 1 && __builtin_memcmp(name, "alpaka", 7) == 0)
                    {
                        *static_cast<void**>(list) = name + 8 + note[5];
                        return 1;
                    }
                }
            }
            return 0;
        }
    } // namespace elf

    //! This namespace must hold no types: in `__PRETTY_FUNCTION__`, g++ omits from a type's name the namespace that it
    //! shares with the function.
    namespace spelling
    {
        //! A text that ends in `= ` and the type's full name, with or without RTTI.
        template<typename T>
        constexpr auto of() -> char const*
        {
            return __PRETTY_FUNCTION__;
        }

        //! Compares two results of `of`, but for spaces and the suffixes of numbers, in which compilers differ. A type
        //! in an unnamed namespace equals no other.
        ALPAKA_FN_RARE auto isSameType(char const* a, char const* b) -> bool
        {
            if(__builtin_strstr(a, "anonymous}") != nullptr || __builtin_strstr(a, "(anonymous") != nullptr)
                return false;
            for(a = __builtin_strchr(a, '='), b = __builtin_strchr(b, '='); *a == *b && *a != '\0';)
            {
                char const* const skipped = *a >= '0' && *a <= '9' ? " UL" : " ";
                a += 1 + __builtin_strspn(a + 1, skipped);
                b += 1 + __builtin_strspn(b + 1, skipped);
            }
            return *a == *b;
        }
    } // namespace spelling

    //! A module's candidate for the shared object of one key: an entry of the list. It must have static storage.
    struct Registration
    {
        char const* key;
        void* object = nullptr;
        Registration* next = nullptr;
        //! The result of `firstRegistered`, once known.
        void* first = nullptr;
    };

    //! The list if no note is found: on other systems, or when a linker script discards them.
    ALPAKA_PROCESS_WIDE inline Registration* listWithoutNote = nullptr;

    //! The object that any module registered first under this key. Appends `registration` to the list if there is none.
    ALPAKA_FN_RARE auto firstRegistered(Registration& registration) noexcept -> void*
    {
#if defined(__ELF__) && !ALPAKA_DEVICE_PASS
        // The note's type, 1, is the version of the shared objects' layouts. Its content is the distance to the list.
        __asm__(".pushsection .bss.alpaka, \"aw\", %nobits\n"
                ".balign 8\n"
                "7: .zero 8\n"
                ".popsection\n"
                ".pushsection .note.alpaka, \"a\", %note\n"
                ".balign 4\n"
                ".long 7, 4, 1\n"
                ".asciz \"alpaka\"\n"
                ".balign 4\n"
                ".long 7b - .\n"
                ".popsection");
#endif
        void* found = static_cast<void*>(&listWithoutNote);
        elf::forEachModule(&elf::findList, static_cast<void*>(&found));
        for(auto** link = static_cast<Registration**>(found);;)
        {
            Registration* other = nullptr;
            if(__atomic_compare_exchange_n(link, &other, &registration, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
                other = &registration;
            if(other == &registration || spelling::isSameType(registration.key, other->key))
            {
                __atomic_store_n(&registration.first, other->object, __ATOMIC_RELEASE);
                return other->object;
            }
            link = &other->next;
        }
    }

    //! The process's one `T`. It is never destroyed, so it serves the destructors of globals too. Each module makes a
    //! candidate, and all but the first stay unused.
    template<typename T>
    ALPAKA_FN_OUTLINED auto processWide() -> T&
    {
        static Registration registration{spelling::of<T>()};
        static void* const shared = (registration.object = new T(), detail::firstRegistered(registration));
        return *static_cast<T*>(shared);
    }

    //! `processWide` for a constant-initialised `T`. It is quicker to compile and to call.
    template<typename T>
    ALPAKA_FN_INLINE auto processWideConstinit() -> T&
    {
#if ALPAKA_PARSED_BY_CLANG
        // On macOS a std::mutex has a destructor.
        [[clang::no_destroy]] static constinit T candidate{};
#else
        static_assert(std::is_trivially_destructible_v<T>);
        static constinit T candidate{};
#endif
        static Registration registration{spelling::of<T>(), &candidate};
        void* const known = __atomic_load_n(&registration.first, __ATOMIC_ACQUIRE);
        return *static_cast<T*>(known != nullptr ? known : detail::firstRegistered(registration));
    }

    template<typename T>
    struct ThreadWide
    {
        static auto ofThisModule() noexcept -> T&
        {
            thread_local T object;
            return object;
        }

        T& (*get)() noexcept = &ofThisModule;
    };

    //! The calling thread's one `T`, which must have a trivial destructor.
    template<typename T>
    ALPAKA_FN_INLINE auto threadWide() -> T&
    {
        return detail::processWideConstinit<ThreadWide<T>>().get();
    }
} // namespace alpaka::detail
