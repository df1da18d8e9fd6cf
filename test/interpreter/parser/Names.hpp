#pragma once

// What the names in PTX stand for, scope by scope.

#include "instruction/Statement.hpp"

#include <charconv>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace ptxrun
{
    struct Meaning
    {
        Operand operand;
        //! A register of 128 bits, which takes up two.
        bool isPair = false;
        //! The index of a shared variable, or 0.
        std::size_t sharedVariable = 0;
        Function const* function = nullptr;
    };

    class Names
    {
    public:
        //! Opens the module's scope, with the special registers.
        Names()
        {
            openScope();
            declareReserved(Reserved::sink, {"_"});
            declareReserved(Reserved::threadIndex, {"%tid.x", "%tid.y", "%tid.z"});
            declareReserved(Reserved::blockSize, {"%ntid.x", "%ntid.y", "%ntid.z"});
            declareReserved(Reserved::blockIndex, {"%ctaid.x", "%ctaid.y", "%ctaid.z"});
            declareReserved(Reserved::gridSize, {"%nctaid.x", "%nctaid.y", "%nctaid.z"});
            declareReserved(Reserved::lane, {"%laneid"});
            declareReserved(Reserved::warp, {"%warpid"});
            declareReserved(Reserved::thisLane, {"%lanemask_eq"});
            declareReserved(Reserved::lowerLanes, {"%lanemask_lt"});
            declareReserved(Reserved::thisAndLowerLanes, {"%lanemask_le"});
            declareReserved(Reserved::higherLanes, {"%lanemask_gt"});
            declareReserved(Reserved::thisAndHigherLanes, {"%lanemask_ge"});
            declareReserved(Reserved::dynamicSharedBytes, {"%dynamic_smem_size"});
            declareReserved(Reserved::multiProcessor, {"%smid", "%nsmid"});
        }

        void openScope()
        {
            m_scopes.emplace_back();
        }

        void closeScope()
        {
            m_scopes.pop_back();
        }

        void declare(std::string_view name, Meaning const& meaning)
        {
            m_scopes.back().names[name] = meaning;
        }

        void declareInModule(std::string_view name, Meaning const& meaning)
        {
            m_scopes.front().names[name] = meaning;
        }

        void declareRegister(Function& function, std::string_view name, bool isPair)
        {
            declare(name, newRegister(function, isPair));
        }

        //! `%r<9>` declares %r0 to %r8. Each gets its place when it is first used, since many never are.
        void declareRegisters(std::string_view prefix, Word count, bool isPair)
        {
            m_scopes.back().series.push_back({prefix, count, isPair});
        }

        //! Also notes in `user` which shared variables and functions it refers to.
        auto lookUp(Function& user, std::string_view name) -> Meaning
        {
            auto const meaning = find(user, name);
            if(meaning.sharedVariable != 0)
                user.sharedVariables.insert(meaning.sharedVariable);
            if(meaning.function != nullptr)
                user.callees.insert(meaning.function);
            return meaning;
        }

    private:
        struct RegisterSeries
        {
            std::string_view prefix;
            Word count;
            bool isPair;

            [[nodiscard]] auto contains(std::string_view name) const -> bool
            {
                if(!name.starts_with(prefix))
                    return false;
                Word number = 0;
                auto const parsed = std::from_chars(name.begin() + prefix.size(), name.end(), number);
                return parsed.ec == std::errc{} && parsed.ptr == name.end() && number < count;
            }
        };

        struct Scope
        {
            std::unordered_map<std::string_view, Meaning> names;
            std::vector<RegisterSeries> series;
        };

        static auto newRegister(Function& function, bool isPair) -> Meaning
        {
            auto const index = function.registerCount;
            function.registerCount += isPair ? 2 : 1;
            return {.operand = {index}, .isPair = isPair};
        }

        void declareReserved(std::uint32_t first, std::initializer_list<std::string_view> names)
        {
            for(auto const name : names)
                declare(name, {.operand = {first++}});
        }

        auto find(Function& user, std::string_view name) -> Meaning
        {
            for(auto scope = m_scopes.rbegin(); scope != m_scopes.rend(); ++scope)
            {
                if(auto const found = scope->names.find(name); found != scope->names.end())
                    return found->second;
                for(auto const& series : scope->series)
                    if(series.contains(name))
                        return scope->names[name] = newRegister(user, series.isPair);
            }
            throw Unsupported(std::string("the name ").append(name));
        }

        std::vector<Scope> m_scopes;
    };
} // namespace ptxrun
