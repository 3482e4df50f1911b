package io.jdwload.sandbox;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// How to run jdwload as a child process.
public final class JdwloadCommand {
    private JdwloadCommand() {}

    /// This JVM's java, flags and class path. Agents are left out: two debuggers cannot share a port.
    public static List<String> likeThisJvm() {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> !flag.startsWith("-agentlib") && !flag.startsWith("-javaagent"))
                .forEach(command::add);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), "io.jdwload.cli.Main"));
        return command;
    }
}
