package io.jdwload.sandbox;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// The account that runs PostgreSQL: ours, unless we are root, whom PostgreSQL refuses.
final class ServerUser {
    static final boolean STANDS_IN_FOR_ROOT = "root".equals(new UnixSystem().getUsername());

    private static final String STAND_IN = "nobody";

    private ServerUser() {}

    static String run(String action, Path program, String... arguments) {
        List<String> command = new ArrayList<>(STANDS_IN_FOR_ROOT ? dropPrivileges() : List.of());
        command.add(program.toString());
        command.addAll(List.of(arguments));
        return Programs.run(action, Programs.isolated(command).directory(new File("/")));
    }

    static void give(Path path) throws IOException {
        if (STANDS_IN_FOR_ROOT) {
            Files.setOwner(
                    path, path.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(STAND_IN));
        }
    }

    static void requireAccess(Path directory) {
        if (STANDS_IN_FOR_ROOT) {
            try {
                run("enter " + directory, Path.of("test"), "-x", directory.toString());
            } catch (SandboxException e) {
                throw new SandboxException(
                        "PostgreSQL will not run as root, and the user %s cannot reach %s. Choose another directory."
                                .formatted(STAND_IN, directory),
                        e);
            }
        }
    }

    private static List<String> dropPrivileges() {
        if (Programs.onPath("setpriv").isEmpty()) {
            return List.of("sudo", "-u", STAND_IN);
        }
        String group = Programs.run("look up the user " + STAND_IN, new ProcessBuilder("id", "-g", STAND_IN));
        return List.of("setpriv", "--reuid=" + STAND_IN, "--regid=" + group, "--clear-groups");
    }
}
