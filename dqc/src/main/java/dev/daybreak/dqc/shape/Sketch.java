package dev.daybreak.dqc.shape;

import com.google.common.hash.Hashing;
import com.google.common.primitives.ImmutableIntArray;
import java.util.Arrays;

/**
 * A sample of a column's distinct values: those with the least hashes. Every day picks by the same hash, so a value
 * that one day's sketch holds is also in that of any other day that has the value and reaches as far.
 *
 * @param hashes ascending
 * @param reach the greatest hash up to which it holds every value of its day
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
