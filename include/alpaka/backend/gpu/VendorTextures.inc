// The texture unit of CUDA and HIP, inside namespace alpaka::detail. The includer defines ALPAKA_VENDOR(name) and
// ALPAKA_VENDOR_API, the runtime table.

template<HardwareTexel TElem>
struct TextureUnit<DevGpu<ALPAKA_VENDOR_API>, TElem>
{
    using Api = ALPAKA_VENDOR_API;
    using Object = ALPAKA_VENDOR(TextureObject_t);
    static constexpr bool mayExist = true;
    static constexpr bool mustExist = Api::alwaysHasTextureUnits;

    struct Image
    {
        explicit Image(int device) : releaseObject(device, &destroyObject), releaseArray(device, &freeArray)
        {
        }

        Image(Image const&) = delete;
        auto operator=(Image const&) -> Image& = delete;

        ~Image()
        {
            if(object != Object{})
                releaseObject(object);
            if(array != nullptr)
                releaseArray(array);
        }

        static auto destroyObject(Object texture) -> Api::Status
        {
            return ALPAKA_VENDOR(DestroyTextureObject)(texture);
        }

        static auto freeArray(ALPAKA_VENDOR(Array_t) texels) -> Api::Status
        {
            return ALPAKA_VENDOR(FreeArray)(texels);
        }

        //! The hardware wraps only coordinates that run from 0 to 1.
        template<typename TSampler>
        void attachTo(TSampler& sampler) const
        {
            sampler.object = bitCast<std::uint64_t>(object);
            if(sampler.address == Address::wrap)
                for(std::size_t d = 0; d != sampler.scale.size(); ++d)
                    sampler.scale[d] = 1 / static_cast<float>(sampler.texels.extents()[d]);
        }

        Releaser<Api, Object> releaseObject;
        Releaser<Api, ALPAKA_VENDOR(Array_t)> releaseArray;
        ALPAKA_VENDOR(Array_t) array = nullptr;
        Object object{};
    };

    //! Null on a device without texture units.
    template<typename TDim>
    static auto create(DevGpu<Api> const& dev, Sizes<TDim> const& extents, Filter filter, Address address) -> std::shared_ptr<Image>
    {
        if(!dev.facts().hasTextureUnits)
            return nullptr;
        dev.makeCurrent();
        auto image = std::make_shared<Image>(dev.getNativeHandle());
        auto const kind = std::is_floating_point_v<TElem> ? ALPAKA_VENDOR(ChannelFormatKindFloat)
                          : std::is_signed_v<TElem>       ? ALPAKA_VENDOR(ChannelFormatKindSigned)
                                                          : ALPAKA_VENDOR(ChannelFormatKindUnsigned);
        ALPAKA_VENDOR(ChannelFormatDesc) const format{8 * static_cast<int>(sizeof(TElem)), 0, 0, 0, kind};
        // An array's missing dimensions are 0.
        ALPAKA_VENDOR(Extent) const shape{alpaka::getWidth(extents), TDim::value > 1 ? alpaka::getHeight(extents) : 0, TDim::value > 2 ? alpaka::getDepth(extents) : 0};
        auto const status = ALPAKA_VENDOR(Malloc3DArray)(&image->array, &format, shape, 0);
        detail::check<Api>(status, "allocate a texture of ", extents, "; the limit is ", dev.facts().template largestTexture<TDim>());

        ALPAKA_VENDOR(ResourceDesc) resource{};
        resource.resType = ALPAKA_VENDOR(ResourceTypeArray);
        resource.res.array.array = image->array;
        ALPAKA_VENDOR(TextureDesc) rules{};
        for(auto& mode : rules.addressMode)
            mode = address == Address::wrap    ? ALPAKA_VENDOR(AddressModeWrap)
                   : address == Address::clamp ? ALPAKA_VENDOR(AddressModeClamp)
                                               : ALPAKA_VENDOR(AddressModeBorder);
        rules.filterMode = filter == Filter::linear ? ALPAKA_VENDOR(FilterModeLinear) : ALPAKA_VENDOR(FilterModePoint);
        rules.readMode = ALPAKA_VENDOR(ReadModeElementType);
        rules.normalizedCoords = address == Address::wrap ? 1 : 0;
        detail::check<Api>(ALPAKA_VENDOR(CreateTextureObject)(&image->object, &resource, &rules, nullptr), "create a texture");
        return image;
    }

    //! By way of a dense buffer: the source may have any strides, and ROCm 5.2 ignores the pitch of a copy to an array.
    template<typename TQueue, typename TSource>
    static void upload(TQueue const& queue, std::shared_ptr<Image> const& image, TSource&& source)
    {
        auto const extents = castVec<std::size_t>(alpaka::getExtents(source));
        auto staged = detail::uploadDensely(queue, std::forward<TSource>(source));
        ALPAKA_VENDOR(Memcpy3DParms) copy{};
        copy.srcPtr = {staged.data(), alpaka::getWidth(extents) * sizeof(TElem), alpaka::getWidth(extents), alpaka::getHeight(extents)};
        copy.dstArray = image->array;
        // With an array on one side, the width counts elements.
        copy.extent = {alpaka::getWidth(extents), alpaka::getHeight(extents), alpaka::getDepth(extents)};
        copy.kind = ALPAKA_VENDOR(MemcpyDeviceToDevice);
        auto const issue = [&](Api::Stream stream) { check<Api>(ALPAKA_VENDOR(Memcpy3DAsync)(&copy, stream), "fill a texture"); };
        queue.submit(issue, std::pair(image, std::move(staged)));
    }

    template<typename TValue, typename TDim>
    ALPAKA_FN_HOT static auto fetch([[maybe_unused]] std::uint64_t handle, [[maybe_unused]] Vec<TDim, float> const& at) -> TValue
    {
#if ALPAKA_DEVICE_PASS && !__HIP_NO_IMAGE_SUPPORT
        auto const object = bitCast<Object>(handle);
        // HIP 5.2 has no fetch of `signed char`.
        using Fetched = std::conditional_t<std::is_same_v<TValue, std::int8_t>, char, TValue>;
        if constexpr(TDim::value == 1)
            return static_cast<TValue>(tex1D<Fetched>(object, at.x()));
        else if constexpr(TDim::value == 2)
            return static_cast<TValue>(tex2D<Fetched>(object, at.x(), at.y()));
        else
            return static_cast<TValue>(tex3D<Fetched>(object, at.x(), at.y(), at.z()));
#else
        fail("a hardware texture can be sampled only on its own device");
#endif
    }
};
