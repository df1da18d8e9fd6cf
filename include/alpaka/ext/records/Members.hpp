#pragma once

// The list of a record's members, and the checks that it is complete.

#include "alpaka/core/Integers.hpp"
#include "alpaka/model/PlainData.hpp"

#include <boost/preprocessor/repetition/enum_params.hpp>
#include <boost/preprocessor/repetition/repeat_from_to.hpp>

#include <array>
#include <utility>

namespace alpaka
{
    //! The base of a specialisation of `trait::RecordMembers`.
    template<auto... Pointers>
    struct Members
    {
        using MemberList = Members; //!< The library finds the list by this name.
    };

    namespace trait
    {
        using alpaka::Members;

        //! Lists the members of a struct for records. Specialise it as `: Members<&T::a, &T::b>`, with each data member
        //! once, in any order. The struct needs a default constructor, owns no resources and is not `final`. Its
        //! members are neither const nor bit-fields.
        //!
        //! A member that is listed twice does not compile. A missing one does not compile either, or is an Error when
        //! SoA records are allocated. clang can overlook one that fits the others' padding, unless the struct is a
        //! plain aggregate, or has at most 32 members that are all public and in one class.
        template<typename T, typename TSfinae = void>
        struct RecordMembers
        {
        };
    } // namespace trait
} // namespace alpaka

namespace alpaka::detail
{
    template<typename T>
    concept IsRecord = requires { typename trait::RecordMembers<T>::MemberList; };

    template<typename T>
    using MembersOf = typename trait::RecordMembers<std::remove_const_t<T>>::MemberList;

    template<typename TPointer>
    struct MemberPointer
    {
        using Class = void;
        using Value = int;
    };

    template<typename TValue, typename TClass>
        requires(!std::is_function_v<TValue>)
    struct MemberPointer<TValue TClass::*>
    {
        using Class = TClass;
        using Value = TValue;
    };

    template<auto Pointer>
    using MemberValue = typename MemberPointer<decltype(Pointer)>::Value;

    template<auto Pointer, typename T>
    concept IsMemberOf = std::is_base_of_v<typename MemberPointer<decltype(Pointer)>::Class, T>;

    //! Stands for a member in a call.
    template<auto Pointer>
    struct MemberTag
    {
    };

    //! The innermost elements of a C array or `std::array`, and its extents. Any other type is its own component.
    template<typename T, std::size_t... Outer>
    struct ArrayShape
    {
        using Component = T;
        using Extents = std::index_sequence<Outer...>;
        static constexpr std::size_t rank = sizeof...(Outer);
    };

    template<typename T, std::size_t N, std::size_t... Outer>
    struct ArrayShape<T[N], Outer...> : ArrayShape<T, Outer..., N>
    {
    };

    template<typename T, std::size_t N, std::size_t... Outer>
        requires(N != 0)
    struct ArrayShape<std::array<T, N>, Outer...> : ArrayShape<T, Outer..., N>
    {
    };

    template<typename T>
    using ArrayComponent = typename ArrayShape<std::remove_const_t<T>>::Component;

    ALPAKA_NO_HOST_ACC_WARNING
    template<typename T, typename TVisit, typename... TIndices>
    ALPAKA_FN_HOT void forEachComponent(T& value, TVisit const& visit, TIndices... indices);

    template<typename T, typename TVisit, std::size_t... Is, typename... TIndices>
    ALPAKA_FN_HOT void forEachEntry(T& array, std::index_sequence<Is...>, TVisit const& visit, TIndices... indices)
    {
        (detail::forEachComponent(array[Is], visit, indices..., Is), ...);
    }

    //! Calls `visit(component, indices...)`. Short arrays need no loop, so that a compiler drops unused components.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename T, typename TVisit, typename... TIndices>
    ALPAKA_FN_HOT void forEachComponent(T& value, TVisit const& visit, TIndices... indices)
    {
        if constexpr(ArrayShape<std::remove_const_t<T>>::rank == 0)
            visit(value, indices...);
        else if constexpr(constexpr auto count = sizeof value / sizeof value[0]; count <= 16)
            detail::forEachEntry(value, std::make_index_sequence<count>{}, visit, indices...);
        else
            for(std::size_t i = 0; i != count; ++i)
                detail::forEachComponent(value[i], visit, indices..., i);
    }

    template<typename T>
    ALPAKA_FN_HOT auto componentAt(T const& value) -> T const&
    {
        return value; // NOLINT(bugprone-return-const-ref-from-parameter)
    }

    ALPAKA_NO_HOST_ACC_WARNING
    template<typename T, typename... TRest>
    ALPAKA_FN_HOT auto componentAt(T const& array, std::size_t index, TRest... rest) -> auto const&
    {
        return detail::componentAt(array[index], rest...);
    }

    template<auto Pointer, auto... Pointers>
    inline constexpr std::size_t timesListed = (std::is_same_v<MemberTag<Pointer>, MemberTag<Pointers>> + ... + 0U);

    template<auto... Pointers>
    constexpr auto sizesIn(Members<Pointers...> /*list*/) -> std::array<std::size_t, sizeof...(Pointers)>
    {
        return {sizeof(MemberValue<Pointers>)...};
    }

    //! The position of a member in its list.
    template<auto Pointer, auto... Pointers>
    consteval auto numberIn(Members<Pointers...> /*list*/) -> std::size_t
    {
        constexpr bool matches[] = {std::is_same_v<MemberTag<Pointer>, MemberTag<Pointers>>...};
        static_assert(timesListed<Pointer, Pointers...> != 0, "This member is missing from trait::RecordMembers.");
        std::size_t number = 0;
        while(number + 1 != sizeof...(Pointers) && !matches[number])
            ++number;
        return number;
    }

    //! Initialises any one member of `T`. It is no base class, so an aggregate base takes one for each of its members.
    template<typename T, std::size_t>
    struct AnyMemberOf
    {
        template<typename TMember>
            requires(!std::is_base_of_v<TMember, T>)
        operator TMember() &&; // A constructor that takes any `const&`, as a 1-D Vec has, must not compete.
    };

    template<typename T, std::size_t... Is>
    consteval auto takesInitializers(std::index_sequence<Is...> /*count*/) -> bool
    {
        return requires { T{AnyMemberOf<T, Is>{}...}; };
    }

    template<typename T, std::size_t... Is>
    consteval auto takesBracedInitializers(std::index_sequence<Is...> /*count*/) -> bool
    {
        return requires { T{{AnyMemberOf<T, Is>{}}...}; };
    }

    //! Whether `T` decomposes into more than `Count` names. It may say false wrongly: only clang can ask without an
    //! error, and only a class whose members are public and all in one base decomposes.
    template<typename T, std::size_t Count>
    consteval auto bindsMoreNamesThan() -> bool
    {
        bool binds = false;
#if ALPAKA_PARSED_BY_CLANG
#    pragma clang diagnostic push
#    pragma clang diagnostic ignored "-Wgnu-statement-expression"
#    pragma clang diagnostic ignored "-Wunused-variable"
#    define ALPAKA_TRY_BINDING(z, count, unused)                                                                  \
        if constexpr((count) > Count && !requires { std::tuple_size<T>::value; })                                 \
        {                                                                                                         \
            auto const bind = [](auto& t) -> decltype(({ auto& [BOOST_PP_ENUM_PARAMS_Z(z, count, m)] = t; })) {}; \
            binds = binds || std::is_invocable_v<decltype(bind), T&>;                                             \
        }
        BOOST_PP_REPEAT_FROM_TO(1, 33, ALPAKA_TRY_BINDING, )
#    undef ALPAKA_TRY_BINDING
#    pragma clang diagnostic pop
#endif
        return binds;
    }

    //! Whether `T` provably has more members than those of the types `TValues`.
    template<typename T, typename... TValues>
    consteval auto hasMoreMembersThan() -> bool
    {
        // Without braces, a C array takes one initialiser for each element.
        // NOLINTNEXTLINE(bugprone-sizeof-expression): the quotient is 1 for any other type.
        constexpr auto initializers = ((sizeof(TValues) / sizeof(std::remove_all_extents_t<TValues>)) + ... + 0);
        constexpr auto padded = ((core::divCeil(sizeof(TValues), alignof(T)) * alignof(T)) + ... + 0);
        if(sizeof(T) > (std::has_unique_object_representations_v<T> ? (sizeof(TValues) + ... + 0) : padded))
            return true;
        if(detail::bindsMoreNamesThan<T, sizeof...(TValues)>())
            return true;
        if constexpr(std::is_aggregate_v<T> && initializers <= 1024)
            return detail::takesInitializers<T>(std::make_index_sequence<initializers + 1>{});
        else if constexpr(std::is_aggregate_v<T>) // Braces take a whole C array, but not every class.
            return detail::takesBracedInitializers<T>(std::make_index_sequence<sizeof...(TValues) + 1>{});
        else
            return false;
    }

    template<typename T, auto... Pointers>
    consteval auto requireMembers(Members<Pointers...> /*list*/) -> bool
    {
        constexpr bool areMembers = (IsMemberOf<Pointers, T> && ...);
        constexpr bool areUnique = ((timesListed<Pointers, Pointers...> == 1) && ...);
        static_assert(areMembers, "alpaka::Members takes pointers to the record's own data members, as in &T::x.");
        static_assert(areUnique, "A member is listed twice in alpaka::trait::RecordMembers: list each one once.");
        static_assert(
            !areMembers || !areUnique || !hasMoreMembersThan<T, MemberValue<Pointers>...>(),
            "A member is missing from alpaka::trait::RecordMembers: list all of them. A bit-field cannot be listed.");
        static_assert(
            !(std::is_const_v<MemberValue<Pointers>> || ...),
            "Records are assigned member by member: remove the const from the struct's members.");
        return true;
    }

    template<typename T>
    consteval auto requireRecord() -> bool
    {
        static_assert(
            IsRecord<T>,
            "List the members of this struct: template<> struct alpaka::trait::RecordMembers<T> : Members<&T::a, "
            "&T::b> {};");
        static_assert(
            std::is_class_v<T> && !std::is_final_v<T> && std::is_default_constructible_v<T> && PlainData<T>,
            "A record is a plain struct: it owns no resources, needs no constructor argument, and is not final.");
        if constexpr(IsRecord<T>)
            return detail::requireMembers<T>(MembersOf<T>{});
        else
            return true;
    }
} // namespace alpaka::detail
