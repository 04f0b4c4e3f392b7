package dev.daybreak.app.web.security;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExposureTest {
    private static final URI BASE_URL = URI.create("https://daybreak.example.com");

    @ParameterizedTest
    @CsvSource({
        "localhost, true",
        "127.0.0.1, true",
        "192.0.2.1, true",
        "[2001:db8::1], true",
        "DAYBREAK.example.com, true",
        "example.com, false"
    })
    void onEveryAddressItAnswersToAddressesAndItsOwnNames(String name, boolean answered) {
        var exposure = new Exposure("0.0.0.0", false);
        assertThat(exposure.answersTo(name, BASE_URL)).isEqualTo(answered);
    }
}
