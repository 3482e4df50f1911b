package io.jdwload.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/// A SCRAM secret of one iteration. Tests log in thousands of times, and the usual 4,096 would be most of their time.
final class CheapScram {
    private static final byte[] SALT = "jdwload testkit!".getBytes(UTF_8);

    private CheapScram() {}

    /// The secret as `ALTER ROLE ... PASSWORD` takes it, derived as in RFC 5802.
    static String of(String password) {
        try {
            byte[] firstBlock = ByteBuffer.allocate(SALT.length + Integer.BYTES)
                    .put(SALT)
                    .putInt(1)
                    .array();
            byte[] salted = hmac(password.getBytes(UTF_8), firstBlock);
            byte[] storedKey = MessageDigest.getInstance("SHA-256").digest(hmac(salted, "Client Key".getBytes(UTF_8)));
            byte[] serverKey = hmac(salted, "Server Key".getBytes(UTF_8));
            Base64.Encoder base64 = Base64.getEncoder();
            return "SCRAM-SHA-256$1:%s$%s:%s"
                    .formatted(
                            base64.encodeToString(SALT),
                            base64.encodeToString(storedKey),
                            base64.encodeToString(serverKey));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] hmac(byte[] key, byte[] message) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, "HmacSHA256"));
        return mac.doFinal(message);
    }
}
