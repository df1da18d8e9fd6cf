#pragma once

// tex, for textures of one channel and floating-point coordinates.

#include "instruction/Form.hpp"
#include "machine/Texture.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <string>

namespace ptxrun::sampling
{
    // Four channels come first among the operands.
    inline constexpr std::size_t textureOperand = 4;
    inline constexpr std::size_t firstCoordinate = 5;

    using Index = std::array<std::int64_t, 3>;

    //! A coordinate in texels. For linear filtering it is counted from the first texel's centre, and has the eight
    //! fractional bits of the hardware's weights.
    inline auto inTexels(Texture const& texture, unsigned axis, double coordinate) -> double
    {
        if(std::isnan(coordinate))
            coordinate = 0;
        coordinate = std::clamp(coordinate, -1e9, 1e9);
        if(texture.addressModes[axis] == cudaAddressModeWrap)
            coordinate -= std::floor(coordinate);
        if(texture.isNormalized)
            coordinate *= static_cast<double>(texture.array.extents[axis]);
        return texture.isLinear ? std::round((coordinate - 0.5) * 256) / 256 : coordinate;
    }

    inline auto fetch(Thread& thread, Instruction const& instruction, Texture const& texture, Index index) -> Word
    {
        auto const& array = texture.array;
        Word position = 0;
        for(auto axis = array.dimensions; axis-- != 0;)
        {
            auto const extent = static_cast<std::int64_t>(array.extents[axis]);
            auto const mode = texture.addressModes[axis];
            auto inside = std::clamp<std::int64_t>(index[axis], 0, extent - 1);
            if(mode == cudaAddressModeBorder && inside != index[axis])
                return 0;
            if(mode == cudaAddressModeWrap)
                inside = (index[axis] % extent + extent) % extent;
            position = position * array.extents[axis] + static_cast<Word>(inside);
        }
        Word texel = 0;
        auto const bytes = array.texelBytes();
        std::memcpy(&texel, thread.reach(instruction, {array.texels + position * bytes, bytes}), bytes);
        return array.texelType.extend(texel);
    }

    inline auto interpolate(
        Thread& thread,
        Instruction const& instruction,
        Texture const& texture,
        Index lowest,
        std::array<double, 3> fractions) -> Word
    {
        double sum = 0;
        for(unsigned corner = 0; corner != 1U << texture.array.dimensions; ++corner)
        {
            auto index = lowest;
            double weight = 1;
            for(unsigned axis = 0; axis != texture.array.dimensions; ++axis)
            {
                index[axis] += hasBit(corner, axis) ? 1 : 0;
                weight *= hasBit(corner, axis) ? fractions[axis] : 1 - fractions[axis];
            }
            sum += weight * fromWord<float>(fetch(thread, instruction, texture, index));
        }
        return toWord(static_cast<float>(sum));
    }

    template<unsigned Dimensions>
    void sample(Thread& thread, Instruction const& instruction)
    {
        auto const& operands = instruction.operands;
        auto const texture = thread.load<Texture>(instruction, thread.read(operands[textureOperand]));
        if(texture.array.dimensions != Dimensions
           || texture.array.texelType.isFloating() != instruction.type.isFloating())
            notImplemented(std::string(instruction.text) + " on a texture of other dimensions or another type");

        Index lowest{};
        std::array<double, 3> fractions{};
        for(unsigned axis = 0; axis != Dimensions; ++axis)
        {
            auto const coordinate = inTexels(texture, axis, thread.read<float>(operands[firstCoordinate + axis]));
            lowest[axis] = static_cast<std::int64_t>(std::floor(coordinate));
            fractions[axis] = coordinate - std::floor(coordinate);
        }
        auto const value = texture.isLinear ? interpolate(thread, instruction, texture, lowest, fractions)
                                            : fetch(thread, instruction, texture, lowest);
        for(std::size_t channel = 0; channel != textureOperand; ++channel)
            thread.write(operands[channel], channel == 0 ? value : junkWord);
    }

    inline auto decode(Statement& statement) -> Form
    {
        statement.instruction.type = statement.takeType();
        statement.require(statement.instruction.type.bits == 32 && statement.take("v4") && statement.take("f32"));
        // Three coordinates are padded to four.
        return statement.choose<Form>(
            {{"1d", {sample<1>, firstCoordinate + 1}},
             {"2d", {sample<2>, firstCoordinate + 2}},
             {"3d", {sample<3>, firstCoordinate + 4}}});
    }
} // namespace ptxrun::sampling
