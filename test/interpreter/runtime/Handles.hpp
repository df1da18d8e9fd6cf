#pragma once

#include "machine/Word.hpp"
#include "runtime/Call.hpp"

#include <map>
#include <memory>

namespace ptxrun
{
    //! The live objects of one kind. A handle is a number that is never used twice, so a stale one is always caught.
    template<typename THandle, typename TObject>
    class Handles
    {
    public:
        //! `kind` names the objects in messages.
        explicit Handles(char const* kind) : m_kind(kind)
        {
        }

        auto add(std::shared_ptr<TObject> object) -> THandle
        {
            m_last += sizeof(void*);
            auto const handle = static_cast<THandle>(pointerTo(m_last));
            m_objects[handle] = std::move(object);
            return handle;
        }

        [[nodiscard]] auto at(THandle handle) const -> std::shared_ptr<TObject>
        {
            require(handle != nullptr, cudaErrorInvalidResourceHandle);
            auto const found = m_objects.find(handle);
            if(found == m_objects.end())
                undefinedBehaviour(formatted("the %s %#lx is destroyed, or never existed", m_kind, addressOf(handle)));
            return found->second;
        }

        //! Work that is under way keeps the object alive.
        auto remove(THandle handle) -> std::shared_ptr<TObject>
        {
            auto object = at(handle);
            m_objects.erase(handle);
            return object;
        }

        void removeAllOf(int device)
        {
            std::erase_if(m_objects, [=](auto const& entry) { return entry.second->device == device; });
        }

    private:
        char const* m_kind;
        Word m_last = 0x1000;
        std::map<THandle, std::shared_ptr<TObject>> m_objects;
    };
} // namespace ptxrun
