package io.jdwload.bench;

import io.jdwload.sandbox.Directories;
import io.jdwload.sandbox.Sandbox;
import io.jdwload.sandbox.SandboxException;
import io.jdwload.sandbox.WorkerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/// What one run cost. The loader's CPU includes its workers'; memory is the peak resident size of each process.
record Measurement(
        double wallSeconds,
        double loaderCpuSeconds,
        double serverCpuSeconds,
        double commandMegabytes,
        List<Double> workerMegabytes) {

    private static final Duration SAMPLE_INTERVAL = Duration.ofMillis(20);

    /// Runs the commands at once, in an empty directory, and fails if one of them does.
    static Measurement of(List<List<String>> commands, Sandbox sandbox) {
        Path directory = sandbox.files().resolve("run");
        try {
            return measure(commands, sandbox, Files.createDirectory(directory));
        } catch (IOException | InterruptedException e) {
            throw SandboxException.cannot("run " + commands.getFirst().getFirst(), e);
        } finally {
            Directories.delete(directory);
        }
    }

    private static Measurement measure(List<List<String>> commands, Sandbox sandbox, Path directory)
            throws IOException, InterruptedException {
        List<WorkerProcess> workers = commands.getFirst().contains("--workers") ? sandbox.workers() : List.of();
        Path log = directory.resolve("output");
        double loaderCpuBefore = loaderCpu(workers);
        double serverCpuBefore = serverCpu(sandbox);
        long start = System.nanoTime();

        List<Process> processes = new ArrayList<>();
        for (List<String> command : commands) {
            processes.add(sandbox.run(sandbox.client(command)
                    .directory(directory.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))));
        }
        double commandMegabytes = awaitAll(processes);
        double wallSeconds = (System.nanoTime() - start) / 1e9;

        if (processes.stream().anyMatch(process -> process.exitValue() != 0)) {
            throw new SandboxException(Files.readString(log).strip());
        }
        return new Measurement(
                wallSeconds,
                loaderCpu(workers) - loaderCpuBefore,
                serverCpu(sandbox) - serverCpuBefore,
                commandMegabytes,
                workers.stream()
                        .map(worker -> ProcFs.peakResidentMegabytes(worker.pid()))
                        .toList());
    }

    /// Returns the highest peak of memory, which has to be read while the processes live.
    private static double awaitAll(List<Process> processes) throws InterruptedException {
        double peak = 0;
        for (Process awaited : processes) {
            while (!awaited.waitFor(SAMPLE_INTERVAL)) {
                for (Process process : processes) {
                    peak = Math.max(peak, ProcFs.peakResidentMegabytes(process.pid()));
                }
            }
        }
        return peak;
    }

    private static double loaderCpu(List<WorkerProcess> workers) {
        return ProcFs.reapedCpuSeconds(ProcessHandle.current().pid())
                + workers.stream()
                        .mapToDouble(worker -> ProcFs.familyCpuSeconds(worker.pid()))
                        .sum();
    }

    private static double serverCpu(Sandbox sandbox) {
        return sandbox.servers().stream()
                .mapToDouble(server -> ProcFs.familyCpuSeconds(server.pid()))
                .sum();
    }
}
