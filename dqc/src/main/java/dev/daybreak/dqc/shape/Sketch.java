package dev.daybreak.dqc.shape;

import com.google.common.hash.Hashing;
import com.google.common.primitives.ImmutableIntArray;
import java.util.Arrays;

/**
 * A small sample of a column's distinct values, by which drift estimates how many of today's values are new. It keeps
 * the values with the least hashes. Every day uses the same hash, so if an earlier sketch lacks a hash that lies within
 * its reach, that day's sample did not have the value.
 *
 * @param hashes ascending
 * @param reach the greatest hash up to which the sketch holds every value of its sample
 */
public record Sketch(ImmutableIntArray hashes, int reach) {

    static Sketch of(int[] hashes, int size) {
        Arrays.sort(hashes);
        return hashes.length <= size
                ? new Sketch(ImmutableIntArray.copyOf(hashes), Integer.MAX_VALUE)
                : new Sketch(ImmutableIntArray.copyOf(Arrays.copyOf(hashes, size)), hashes[size - 1]);
    }

    /** Java fixes the hash codes of String, Long and Double, so stored sketches stay comparable. */
    public static int hashOf(Value value) {
        return Hashing.murmur3_32_fixed().hashInt(value.key().hashCode()).asInt();
    }
}
