package io.jdwload.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// What Linux counts for a process.
final class ProcFs {
    private static final double TICKS_PER_SECOND = 100;
    // Positions in /proc/PID/stat after the command's name: utime, stime, cutime and cstime.
    private static final int OWN_TIMES = 11;
    private static final int REAPED_TIMES = 13;
    private static final Pattern PEAK_RESIDENT = Pattern.compile("VmHWM:\\s+(\\d+) kB");

    private ProcFs() {}

    /// The CPU time of the process's children that have ended.
    static double reapedCpuSeconds(long pid) {
        return seconds(pid, REAPED_TIMES);
    }

    /// The CPU time of the process and of all the children it has had.
    static double familyCpuSeconds(long pid) {
        while (true) {
            double reaped = reapedCpuSeconds(pid);
            double living = ProcessHandle.of(pid).stream()
                    .flatMap(ProcessHandle::children)
                    .mapToDouble(child -> seconds(child.pid(), OWN_TIMES))
                    .sum();
            // A child that ended meanwhile may be in neither sum.
            if (Double.compare(reaped, reapedCpuSeconds(pid)) == 0) {
                return seconds(pid, OWN_TIMES) + reaped + living;
            }
        }
    }

    /// Zero once the process has ended.
    static double peakResidentMegabytes(long pid) {
        Matcher peak = PEAK_RESIDENT.matcher(read(pid, "status"));
        return peak.find() ? Long.parseLong(peak.group(1)) * 1024 / 1e6 : 0;
    }

    private static double seconds(long pid, int firstField) {
        String stat = read(pid, "stat");
        if (stat.isEmpty()) {
            return 0;
        }
        String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
        return (Long.parseLong(fields[firstField]) + Long.parseLong(fields[firstField + 1])) / TICKS_PER_SECOND;
    }

    private static String read(long pid, String file) {
        try {
            return Files.readString(Path.of("/proc", Long.toString(pid), file));
        } catch (IOException _) {
            return "";
        }
    }
}
