package dev.daybreak.engine.warehouse;

import java.util.List;
import org.apache.iceberg.ManifestFile;

/**
 * Chooses which of a table's manifests to merge. Each commit adds a manifest and must list them all, so without merging
 * every commit would be larger than the last. Iceberg's own merging packs new manifests into one that is already large,
 * which copies its entries again and again. Here small manifests are merged with small ones: about 16 with one file
 * each become one with 16, and about 16 of those become one with 256. An entry is then copied about three times in its
 * life, and the list stays short.
 */
final class ManifestMerging {
    /** Iceberg starts another manifest at this size, which bounds what replacing one old file has to copy. */
    static final long FULL_BYTES = 256 * 1024;

    private static final int AT_ONCE = 16;

    /** A manifest belongs to the first tier whose number of files it stays under. */
    private static final List<Integer> TIERS = List.of(AT_ONCE, AT_ONCE * AT_ONCE, Integer.MAX_VALUE);

    private ManifestMerging() {}

    /**
     * The manifests to merge now, which are usually none. They are always at the start of the list, so that the table's
     * files keep their order.
     *
     * @param manifests newest first
     */
    static List<ManifestFile> due(List<ManifestFile> manifests) {
        for (int tier = TIERS.size() - 1; tier >= 0; tier--) {
            int files = TIERS.get(tier);
            List<ManifestFile> small = manifests.stream()
                    .takeWhile(manifest -> manifest.length() < FULL_BYTES / 2
                            && manifest.addedFilesCount() + manifest.existingFilesCount() < files)
                    .toList();
            // The tiers below can have made up the rest of this number.
            if (small.size() >= AT_ONCE * (tier + 1)) {
                return small;
            }
        }
        return List.of();
    }
}
