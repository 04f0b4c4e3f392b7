package dev.daybreak.app.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.format.DateTimeFormatter.BASIC_ISO_DATE;
import static java.util.Comparator.comparing;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What the marketplace's final tables must hold after some clean days, worked out in plain Java. */
record MarketplaceModel(LocalDate first, LocalDate last) {
    private static final Map<Map.Entry<Shop, LocalDate>, List<Listing>> LISTINGS = new ConcurrentHashMap<>();
    private static final List<String> CATEGORIES = List.of("beauty", "electronics", "fashion", "groceries", "home");
    private static final List<Shop> SHOPS = List.of(
            new Shop("ID", 1, 600, 15000, "0.000065"),
            new Shop("MY", 2, 300, 5, "0.215"),
            new Shop("PH", 3, 400, 60, "0.017"),
            new Shop("SG", 4, 200, 2, "0.7"),
            new Shop("TH", 5, 350, 38, "0.0265"),
            new Shop("VN", 6, 450, 24000, "0.000042"));

    private record Shop(String venture, long number, int places, long priceUnit, String usdRate) {}

    private record Listing(Shop shop, long product, String category, String image, BigDecimal price, long orders) {
        BigDecimal revenue() {
            long quantity = LongStream.rangeClosed(1, orders)
                    .map(nth -> 1 + (product + nth) % 3)
                    .sum();
            return price.multiply(BigDecimal.valueOf(quantity))
                    .multiply(new BigDecimal(shop.usdRate()))
                    .setScale(2, RoundingMode.HALF_UP);
        }

        String looks() {
            return product + " " + image + " " + price;
        }
    }

    private record Feature(String signature, LocalDate firstSeen, int versions) {}

    /** Rows of {@code ds, venture, orders, revenue_usd, revenue_7d_usd}. */
    List<String> ventureDaily() {
        List<String> rows = new ArrayList<>();
        for (LocalDate day : days()) {
            for (Shop shop : SHOPS) {
                List<Listing> today = listings(shop, day);
                Stream<Listing> week = days().stream()
                        .filter(other -> !other.isAfter(day) && other.isAfter(day.minusDays(7)))
                        .flatMap(other -> listings(shop, other).stream());
                long orders = today.stream().mapToLong(Listing::orders).sum();
                rows.add(row(day, shop.venture(), orders, revenue(today.stream()), revenue(week)));
            }
        }
        return rows;
    }

    /** Rows of {@code ds, venture, place, product_id, category, revenue_usd}. */
    List<String> topProducts() {
        List<String> rows = new ArrayList<>();
        for (LocalDate day : days()) {
            for (Shop shop : SHOPS) {
                List<Listing> best = listings(shop, day).stream()
                        .sorted(comparing(Listing::revenue).reversed().thenComparing(Listing::product))
                        .toList();
                for (int place = 1; place <= 3; place++) {
                    Listing listing = best.get(place - 1);
                    rows.add(row(day, shop.venture(), place, listing.product(), listing.category(), listing.revenue()));
                }
            }
        }
        return rows;
    }

    /** The last day's rows of {@code product_id, image_sig, first_seen, versions}. */
    List<String> features() {
        Map<Long, Feature> features = new TreeMap<>();
        Set<String> yesterday = Set.of();
        for (LocalDate day : days()) {
            List<Listing> today =
                    SHOPS.stream().flatMap(shop -> listings(shop, day).stream()).toList();
            for (Listing listing : today) {
                if (!yesterday.contains(listing.looks())) {
                    features.merge(
                            listing.product(),
                            new Feature(md5(listing.image()).substring(0, 12), day, 1),
                            (known, fresh) -> new Feature(fresh.signature(), known.firstSeen(), known.versions() + 1));
                }
            }
            yesterday = today.stream().map(Listing::looks).collect(Collectors.toSet());
        }
        List<String> rows = new ArrayList<>();
        features.forEach((product, feature) ->
                rows.add(row(product, feature.signature(), feature.firstSeen(), feature.versions())));
        return rows;
    }

    private List<LocalDate> days() {
        return first.datesUntil(last.plusDays(1)).toList();
    }

    private static List<Listing> listings(Shop shop, LocalDate day) {
        return LISTINGS.computeIfAbsent(Map.entry(shop, day), unused -> generate(shop, day));
    }

    private static List<Listing> generate(Shop shop, LocalDate day) {
        boolean weekend = day.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) >= 0;
        int mostOrders = weekend ? 4 : day.getDayOfWeek() == DayOfWeek.FRIDAY ? 3 : 2;
        List<Listing> listings = new ArrayList<>();
        for (int place = 1; place <= shop.places(); place++) {
            long age = ChronoUnit.DAYS.between(LocalDate.of(1900, 1, 1), day) + place * 37L;
            long product = shop.number() * 100_000_000 + age / 200 * 1000 + place;
            long forEver = dice(product + "");
            long forAMonth = dice(product + "/" + age / 30);
            long forToday = dice(product + "/" + BASIC_ISO_DATE.format(day));
            if (place == 1 || forToday % 100 < (weekend ? 95 : 99)) {
                listings.add(new Listing(
                        shop,
                        product,
                        CATEGORIES.get((int) (forEver / 40 % 5)),
                        "https://img.example.com/" + product + "/" + forAMonth % 3 + ".jpg",
                        BigDecimal.valueOf((300 + forEver % 4000 + forAMonth % 200) * shop.priceUnit(), 2),
                        forToday / 100 % (mostOrders + 1)));
            }
        }
        return listings;
    }

    private static BigDecimal revenue(Stream<Listing> listings) {
        return listings.map(Listing::revenue).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static long dice(String subject) {
        return Long.parseLong(md5("seed7/" + subject).substring(0, 8), 16);
    }

    private static String md5(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    private static String row(Object... values) {
        return Stream.of(values).map(MarketplaceModel::cell).collect(Collectors.joining(" "));
    }

    private static String cell(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.stripTrailingZeros().toPlainString();
        }
        return value instanceof LocalDate day ? BASIC_ISO_DATE.format(day) : value.toString();
    }
}
