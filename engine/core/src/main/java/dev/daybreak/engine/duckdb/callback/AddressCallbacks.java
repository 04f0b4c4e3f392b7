package dev.daybreak.engine.duckdb.callback;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import com.google.common.net.InternetDomainName;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Callbacks on IP addresses, whose bytes come and go in hexadecimal, and on host names. They only read text. */
final class AddressCallbacks {
    private static final int IPV4_DIGITS = 8;
    private static final int IPV6_DIGITS = 32;
    /** Java turns an IPv6 address with this start into the IPv4 address that follows. */
    private static final String MAPPED = "00000000000000000000ffff";

    private AddressCallbacks() {}

    static @Nullable String bytes(String address) {
        if (address.contains("%") || !InetAddresses.isInetAddress(address)) {
            return null;
        }
        String bytes = HexFormat.of().formatHex(InetAddresses.forString(address).getAddress());
        return address.contains(":") && bytes.length() == IPV4_DIGITS ? MAPPED + bytes : bytes;
    }

    static String text(String bytes) {
        if (bytes.length() != IPV4_DIGITS && bytes.length() != IPV6_DIGITS) {
            throw new IllegalArgumentException("X'" + bytes + "' is not an IP address, which has 4 or 16 bytes");
        }
        if (bytes.toLowerCase(Locale.ROOT).startsWith(MAPPED)) {
            return "::ffff:" + text(bytes.substring(MAPPED.length()));
        }
        BigInteger number = new BigInteger(bytes, 16);
        return InetAddresses.toAddrString(
                bytes.length() == IPV4_DIGITS
                        ? InetAddresses.fromIPv4BigInteger(number)
                        : InetAddresses.fromIPv6BigInteger(number));
    }

    /** The suffix under which a host is registered, with so many of the labels before it, in the host's own case. */
    static @Nullable String publicSuffix(String host, int moreLabels) {
        InternetDomainName suffix =
                InternetDomainName.isValid(host) ? InternetDomainName.from(host).registrySuffix() : null;
        if (suffix == null) {
            return null;
        }
        List<String> labels = Splitter.on('.').omitEmptyStrings().splitToList(host);
        int first = labels.size() - suffix.parts().size() - moreLabels;
        return first < 0 ? null : String.join(".", labels.subList(first, labels.size()));
    }
}
