package io.jdwload.coordinator;

import io.jdwload.coordinator.attempt.Setting;
import io.jdwload.coordinator.plan.Survey;
import io.jdwload.coordinator.report.LoadReport;
import io.jdwload.core.Login;
import io.jdwload.core.table.Column;
import io.jdwload.core.table.Distribution;
import io.jdwload.postgres.session.Servers;
import io.jdwload.postgres.write.Housekeeping;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// What a table needs once its rows are committed: sequences above the loaded values, and statistics. Safe to repeat.
final class Aftercare {
    private Aftercare() {}

    /// Gives the columns whose sequences the role could not move.
    static List<String> run(Setting setting, List<LoadReport.Share> shares) {
        Survey survey = setting.survey();
        Login control = setting.plan().logins().control();
        Distribution whole = new Distribution(
                control,
                survey.table().name(),
                survey.columns().stream().map(Column::name).toList());
        Map<Distribution, Long> loaded = new LinkedHashMap<>(Map.of(whole, 0L));
        for (int index = 0; index < shares.size(); index++) {
            loaded.put(
                    survey.sites().get(index).distribution(), shares.get(index).loaded());
        }
        return setting
                .servers()
                .map(
                        List.copyOf(loaded.keySet()),
                        Distribution::login,
                        (connection, each) -> Servers.patiently(connection, _ -> {
                            Housekeeping.analyzeIfChanged(connection, each.table(), loaded.getOrDefault(each, 0L));
                            return Housekeeping.advanceSequences(connection, each.table(), each.columnNames());
                        }))
                .stream()
                .flatMap(List::stream)
                .distinct()
                .toList();
    }
}
