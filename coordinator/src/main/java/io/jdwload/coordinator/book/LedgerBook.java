package io.jdwload.coordinator.book;

import io.jdwload.coordinator.plan.Survey;
import io.jdwload.coordinator.rejects.Journal;
import io.jdwload.coordinator.rejects.RejectFiles;
import io.jdwload.coordinator.rejects.RejectSummary;
import io.jdwload.core.Failure;
import io.jdwload.core.Login;
import io.jdwload.core.protocol.AttemptId;
import io.jdwload.postgres.catalog.Catalog;
import io.jdwload.postgres.ledger.Batch;
import io.jdwload.postgres.ledger.BatchLog;
import io.jdwload.postgres.ledger.Checkpoint;
import io.jdwload.postgres.ledger.LoadEntry;
import io.jdwload.postgres.ledger.LoadLog;
import io.jdwload.postgres.ledger.PreparedLanes;
import io.jdwload.postgres.login.Logins;
import io.jdwload.postgres.session.Servers;
import io.jdwload.postgres.session.Writers;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/// The record of a load in the ledger. Whoever uses it must hold the table's [TableTurn].
public final class LedgerBook implements Book {
    private static final String CONTROL = "control";
    private static final int FENCE_TRIES = 20;

    private final Servers servers;
    private final Login control;
    private final List<Login> logins;
    private final Journal journal;
    private LoadEntry entry;
    private int resolved;

    private LedgerBook(Servers servers, Login control, List<Login> logins, LoadEntry entry) {
        this.servers = servers;
        this.control = control;
        this.logins = logins;
        this.entry = entry;
        this.journal = Journal.of(Path.of(entry.rejectFile()), entry.id());
    }

    public static LedgerBook create(
            Servers servers, Login control, Survey survey, LoadEntry.Buckets buckets, Path rejectFile) {
        List<String> names =
                survey.logins().stream().map(login -> nameOf(login, control)).toList();
        LoadEntry entry = servers.call(
                control,
                connection -> LoadLog.add(
                        connection,
                        UUID.randomUUID(),
                        survey.subject(),
                        rejectFile.toString(),
                        names,
                        survey.topology().writesThroughWrapper(),
                        buckets));
        return new LedgerBook(servers, control, survey.logins(), entry);
    }

    /// Opens an earlier load. Its servers are looked up in the catalog, so the ledger cannot send a password elsewhere.
    public static LedgerBook open(Servers servers, Logins logins, LoadEntry entry) {
        Login control = logins.control();
        Map<String, Login> known = new HashMap<>(Map.of(CONTROL, control));
        if (!known.keySet().containsAll(entry.servers())) {
            servers.call(control, connection -> Catalog.shardLogins(connection, logins))
                    .forEach(login -> known.putIfAbsent(nameOf(login, control), login));
        }
        List<Login> found = new ArrayList<>();
        for (String name : entry.servers()) {
            Login login = known.get(name);
            if (login == null) {
                throw Failure.failed(
                        ("Load %s wrote to %s, which no foreign server leads to for this role. Use the -S and -U"
                                        + " that it ran with, or restore that server's definition.")
                                .formatted(entry.id(), name));
            }
            found.add(login);
        }
        return new LedgerBook(servers, control, found, entry);
    }

    private static String nameOf(Login login, Login control) {
        return login.equals(control) ? CONTROL : login.toString();
    }

    public LoadEntry entry() {
        return entry;
    }

    /// How many prepared transactions settling has ended.
    public int resolvedTransactions() {
        return resolved;
    }

    @Override
    public UUID id() {
        return entry.id();
    }

    @Override
    public Journal journal() {
        return journal;
    }

    @Override
    public LoadEntry.Buckets buckets() {
        return entry.buckets();
    }

    @Override
    public boolean isLedger() {
        return true;
    }

    @Override
    public Footing settle() {
        return settleUnlessClosed()
                .orElseThrow(() -> entry.standing().state() == LoadEntry.State.FAILED
                        ? Failure.failed(
                                "Another jdwload command found this load cut off from its table, and closed it.")
                        : Failure.takenOver());
    }

    /// Only the start of an attempt tells for sure, since a dead command's last commit may still be on its way.
    Optional<Footing> settleUnlessClosed() {
        entry = servers.call(control, connection -> LoadLog.nextAttempt(connection, id()));
        LoadEntry.Standing standing = entry.standing();
        if (standing.state() != LoadEntry.State.UNFINISHED) {
            return Optional.empty();
        }
        AttemptId attempt = new AttemptId(id(), standing.attempt());
        int decided = standing.decidedAttempt();
        for (int count : servers.callEach(logins, connection -> fenceOff(connection, attempt, decided))) {
            resolved += count;
        }
        List<Batch> batches = readBatches();
        boolean uncertain = entry.throughWrapper() && standing.decidedAttempt() >= 0 && batches.isEmpty();
        Holdings holdings = new Holdings(batches, uncertain);
        Checkpoint checkpoint = standing.checkpoint();
        boolean premature = !standing.pipeChecksum().isEmpty()
                && holdings.counts().total() + checkpoint.unconverted() != checkpoint.records();
        return Optional.of(new Footing(attempt, holdings, premature ? Checkpoint.START : checkpoint));
    }

    /// A stray writer may prepare between our look at the prepared transactions and the fence, and a stray commit may
    /// still be ending one of them, hence the loop.
    private int fenceOff(Connection connection, AttemptId attempt, int decided) throws SQLException {
        int count = 0;
        for (int tries = 0; tries < FENCE_TRIES; tries++) {
            if (attempt.number() > 1) {
                Writers.terminate(connection, id());
                count += PreparedLanes.resolve(connection, attempt, decided);
            }
            if (BatchLog.moveFence(connection, attempt)) {
                return count;
            }
        }
        throw new Failure(
                Failure.Kind.TRANSIENT, "A commit of load " + id() + " is still under way. Wait for it to end.");
    }

    @Override
    public void seal(AttemptId attempt, String pipeChecksum, Checkpoint end) {
        if (!servers.call(control, connection -> LoadLog.seal(connection, attempt, pipeChecksum, end))) {
            throw Failure.takenOver();
        }
    }

    @Override
    public void decide(AttemptId attempt) {
        if (!servers.call(control, connection -> LoadLog.decide(connection, attempt))) {
            throw Failure.takenOver();
        }
    }

    @Override
    public Holdings conclude(AttemptId attempt, List<Batch> reported) {
        servers.runEach(logins, connection -> PreparedLanes.resolve(connection, attempt, attempt.number()));
        return new Holdings(readBatches(), false);
    }

    /// What is committed as things stand, with nothing settled.
    public Holdings peek() {
        return new Holdings(readBatches(), false);
    }

    /// Two logins to one database may see the same batches.
    private List<Batch> readBatches() {
        return servers.callEach(logins, connection -> BatchLog.read(connection, id())).stream()
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    @Override
    public void advance(AttemptId attempt, Checkpoint checkpoint, LoadEntry.Totals totals) {
        servers.run(control, connection -> LoadLog.advance(connection, attempt, checkpoint, totals));
    }

    @Override
    public void leave(LoadEntry.State state, LoadEntry.Totals totals) {
        AttemptId attempt = new AttemptId(id(), entry.standing().attempt());
        if (!servers.call(control, connection -> LoadLog.setState(connection, attempt, state, totals))) {
            throw Failure.takenOver();
        }
        if (state != LoadEntry.State.UNFINISHED) {
            forget();
        }
    }

    /// Writes the reject files of a settled load that will not be finished, if it has any rejects.
    public RejectSummary publishRejects(Holdings holdings) {
        return journal.rewind(Long.MAX_VALUE, holdings.commits()) == 0
                ? RejectSummary.NONE
                : new RejectFiles(Path.of(entry.rejectFile())).publish(journal);
    }

    /// Closes a settled load unfinished. Its rows stay.
    public void abandon(Holdings holdings) {
        LoadEntry.Totals totals = entry.standing().totals();
        leave(
                LoadEntry.State.ABANDONED,
                new LoadEntry.Totals(totals.recordsRead(), holdings.counts().loaded(), totals.rowsRejected()));
    }

    /// Removes what a closed load no longer needs.
    public void forget() {
        journal.delete();
        servers.runEach(logins, connection -> BatchLog.forget(connection, id()));
        servers.run(control, connection -> LoadLog.markForgotten(connection, id()));
    }
}
