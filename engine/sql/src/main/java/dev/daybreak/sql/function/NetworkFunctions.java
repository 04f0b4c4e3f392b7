package dev.daybreak.sql.function;

import static dev.daybreak.sql.function.FunctionDefinition.scalar;

import java.util.List;

/** Functions on the text and bytes of IP addresses and URLs. None of them uses the network. */
final class NetworkFunctions {
    private static final String URL = "'https://user@shop.example.co.uk:8080/a?b'";
    private static final String HOST = """
            nullif(regexp_extract(trim({url}),
            '^(?:(?:[A-Za-z][A-Za-z0-9+.-]*:)?//)?(?:[^/?#]*@)?(\\[[^\\]/]*\\]|[^/?#:]*)', 1), '')""";
    private static final String ADDRESS = "unhex(" + JavaFunction.IP_FROM_STRING.of("{address}") + ")";

    static final List<FunctionDefinition> ROWS = List.of(
            scalar("net_host", "A URL's host, even if it has no scheme.")
                    .form("STRING url -> STRING", HOST)
                    .example("net_host(" + URL + ")", "shop.example.co.uk"),
            scalar("net_public_suffix", "The suffix under which that host is registered.")
                    .duckDbForm("STRING url -> STRING", JavaFunction.PUBLIC_SUFFIX.of(HOST))
                    .example("net_public_suffix(" + URL + ")", "co.uk"),
            scalar("net_reg_domain", "That suffix and the label before it.")
                    .duckDbForm("STRING url -> STRING", JavaFunction.REGISTERED_DOMAIN.of(HOST))
                    .example("net_reg_domain(" + URL + ")", "example.co.uk"),
            scalar("net_ip_from_string", "The bytes of an IPv4 or IPv6 address.")
                    .duckDbForm(
                            "STRING address -> BINARY",
                            "coalesce(" + ADDRESS
                                    + ", #bad('net_ip_from_string: ''%s'' is not an IP address', {address}))")
                    .example("hex(net_ip_from_string('192.0.2.1'))", "C0000201"),
            scalar("net_safe_ip_from_string", "The same, or NULL if it is not one.")
                    .duckDbForm("STRING address -> BINARY", ADDRESS)
                    .example("net_safe_ip_from_string('192.0.2')", "NULL"),
            scalar("net_ip_to_string", "The address that 4 or 16 bytes spell.")
                    .duckDbForm("BINARY bytes -> STRING", JavaFunction.IP_TO_STRING.of("hex({bytes})"))
                    .example("net_ip_to_string(net_ip_from_string('2001:DB8:0:0:0:0:0:1'))", "2001:db8::1"),
            scalar("net_ipv4_to_int64", "The 4 bytes of an address as a number.")
                    .form("BINARY bytes -> BIGINT", """
                            CASE WHEN octet_length({bytes}) = 4 THEN #fromHex(hex({bytes}))
                            ELSE #bad('X''%s'' is not an IPv4 address, which has 4 bytes', hex({bytes})) END""")
                    .example("net_ipv4_to_int64(X'C0000201')", "3221225985"),
            scalar("net_ip_net_mask", "A mask of 4 or 16 bytes, of which so many bits are set.")
                    .form("BIGINT bytes, BIGINT bits -> BINARY", """
                            CASE WHEN {bytes} IN (4, 16) AND {bits} BETWEEN 0 AND 8 * {bytes}
                            THEN unhex(rpad(repeat('F', CAST(#quotient({bits}, 4) AS INT)) || substr('08CE', CAST({bits} % 4 + 1 AS INT), 1), CAST(2 * {bytes} AS INT), '0'))
                            ELSE #bad('there is no mask of %s', {bits} || ' bits in ' || {bytes} || ' bytes') END""")
                    .example("hex(net_ip_net_mask(4, 22))", "FFFFFC00"));

    private NetworkFunctions() {}
}
