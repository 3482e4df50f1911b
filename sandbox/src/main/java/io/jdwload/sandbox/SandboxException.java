package io.jdwload.sandbox;

import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/// A local server or worker could not be set up or used. The message is written for the user.
public final class SandboxException extends RuntimeException {
    public SandboxException(String message) {
        super(message);
    }

    public SandboxException(String message, Throwable cause) {
        super(message, cause);
    }

    /// `action` reads like "create /srv/sandbox".
    public static SandboxException cannot(String action, Exception cause) {
        if (cause instanceof InterruptedException) {
            Thread.currentThread().interrupt();
        }
        String reason = switch (cause) {
            case AccessDeniedException denied -> "no permission for " + denied.getFile();
            case NoSuchFileException missing -> missing.getFile() + " does not exist";
            case InterruptedException _ -> "interrupted";
            default -> String.valueOf(cause.getMessage());
        };
        return new SandboxException("Cannot " + action + ": " + reason, cause);
    }
}
