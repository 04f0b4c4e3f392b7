package dev.daybreak.engine.transfer.store;

import com.google.common.collect.Maps;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.http.urlconnection.ProxyConfiguration;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * Builds the AWS SDK's client for a store, with its keys, region and endpoint all given explicitly. The SDK would look
 * for anything left unset in the environment, in {@code ~/.aws} and at the machine's metadata address, and a task could
 * then act with keys that nobody gave it.
 */
final class Clients {
    static final int TRIES = 4;
    static final Duration LONGEST_SILENCE = Duration.ofMinutes(1);

    private static final Duration LONGEST_CONNECT = Duration.ofSeconds(10);

    /** Sending has no timeout for silence, so each request has one as a whole. A download's body is not counted. */
    private static final Duration LONGEST_REQUEST = Duration.ofMinutes(10);

    private static final List<String> PROFILE_FILES = List.of("aws.configFile", "aws.sharedCredentialsFile");

    /** The SDK passes over a path that is no regular file. */
    private static final String NO_FILE = ".";

    private Clients() {}

    /**
     * The SDK parses the files in {@code ~/.aws} while it gathers its defaults, before any setting can replace them,
     * and fails on a malformed one. Only system properties can lead it elsewhere. They are put back, since a JDBC
     * driver in {@code lib/} may want those files.
     */
    static synchronized S3Client open(Endpoint endpoint, Keys keys) {
        Map<String, Optional<String>> before =
                Maps.toMap(PROFILE_FILES, name -> Optional.ofNullable(System.setProperty(name, NO_FILE)));
        try {
            return build(endpoint, keys);
        } finally {
            before.forEach((name, value) ->
                    value.ifPresentOrElse(file -> System.setProperty(name, file), () -> System.clearProperty(name)));
        }
    }

    private static S3Client build(Endpoint endpoint, Keys keys) {
        return S3Client.builder()
                .endpointOverride(endpoint.uri())
                .region(Region.of(endpoint.region()))
                .credentialsProvider(StaticCredentialsProvider.create(credentials(keys)))
                .defaultsMode(DefaultsMode.STANDARD)
                .dualstackEnabled(false)
                .fipsEnabled(false)
                .forcePathStyle(endpoint.addressing() == Endpoint.Addressing.PATH)
                // OSS knows neither chunked signatures nor the newer checksums. Uploads carry a Content-MD5.
                .serviceConfiguration(service -> service.chunkedEncodingEnabled(false))
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .overrideConfiguration(client -> client.defaultProfileFile(
                                ProfileFile.aggregator().build())
                        .apiCallAttemptTimeout(LONGEST_REQUEST)
                        .retryStrategy(retries -> retries.maxAttempts(TRIES)))
                .httpClientBuilder(UrlConnectionHttpClient.builder()
                        .connectionTimeout(LONGEST_CONNECT)
                        .socketTimeout(LONGEST_SILENCE)
                        // This leaves proxies to Java's own settings, as for webhooks.
                        .proxyConfiguration(ProxyConfiguration.builder()
                                .useEnvironmentVariablesValues(false)
                                .useSystemPropertyValues(false)
                                .build()))
                .build();
    }

    private static AwsCredentials credentials(Keys keys) {
        return keys.token()
                .<AwsCredentials>map(token -> AwsSessionCredentials.create(keys.id(), keys.secret(), token))
                .orElseGet(() -> AwsBasicCredentials.create(keys.id(), keys.secret()));
    }
}
