package io.jdwload.core;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Something that stops a load or a command. Its message is written for the user: the cause, then the cure.
public final class Failure extends RuntimeException {
    public enum Kind {
        /// The command or its input is wrong, and nothing was touched.
        WRONG_CALL,
        /// Trying again would end the same way.
        FAILED,
        /// A connection or process went away, or a server rolled us back; trying again may work.
        TRANSIENT,
        /// A server refused some row of a plain COPY; loading through staging will tell which.
        ROW_REFUSED,
        TOO_MANY_REJECTS,
        INTERRUPTED,
        /// An unfinished load of the same input is in the way, and carrying it on could skip or double rows.
        CANNOT_RESUME,
        /// The load lost its turn at the table, and another command may have carried it on or closed it.
        TAKEN_OVER,
        /// A commit was sent, and it is not known yet how it ended everywhere.
        UNSETTLED
    }

    private final Kind kind;

    public Failure(Kind kind, String message) {
        this(kind, message, null);
    }

    public Failure(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public static Failure wrongCall(String message) {
        return new Failure(Kind.WRONG_CALL, message);
    }

    public static Failure failed(String message) {
        return new Failure(Kind.FAILED, message);
    }

    public static Failure takenOver() {
        return new Failure(Kind.TAKEN_OVER, "Another jdwload command has taken over this load.");
    }

    /// Whatever went wrong, as a failure. Anything that is not one already is a fault of ours, and says where it arose.
    public static Failure of(Throwable problem) {
        if (problem instanceof Failure failure) {
            return failure;
        }
        String place = Arrays.stream(problem.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("io.jdwload."))
                .findFirst()
                .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
                .orElse("");
        return new Failure(Kind.FAILED, "Internal error" + place + ": " + problem + ". Please report it.", problem);
    }

    /// A file could not be used; `action` reads like "read orders.csv".
    public static Failure ofFile(Kind kind, String action, IOException cause) {
        String reason = switch (cause) {
            case NoSuchFileException _ -> "no such file or directory. Check the path.";
            case AccessDeniedException _ -> "permission denied. Check its owner and permissions.";
            case FileSystemException other when other.getReason() != null -> other.getReason() + ".";
            default -> cause.getMessage() + ".";
        };
        return new Failure(kind, "Cannot " + action + ": " + reason, cause);
    }

    public Kind kind() {
        return kind;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
