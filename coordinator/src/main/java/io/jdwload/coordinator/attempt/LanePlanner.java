package io.jdwload.coordinator.attempt;

import io.jdwload.coordinator.book.Book;
import io.jdwload.coordinator.book.Footing;
import io.jdwload.coordinator.plan.LoadPlan;
import io.jdwload.coordinator.plan.Survey;
import io.jdwload.core.Address;
import io.jdwload.core.LoadMode;
import io.jdwload.core.Login;
import io.jdwload.core.Objections;
import io.jdwload.core.protocol.AttemptPlan;
import io.jdwload.core.protocol.CommitRule;
import io.jdwload.core.protocol.Lane;
import io.jdwload.core.protocol.LaneTarget;
import io.jdwload.core.route.Router;
import io.jdwload.postgres.ledger.LoadEntry.Buckets;
import io.jdwload.postgres.write.Sharing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/// Decides how many connections write each distribution, which worker holds them, and how they commit.
///
/// Several connections share a table only where none can wait for another: it has no triggers and no key, or rows with
/// equal keys fall into one bucket.
public final class LanePlanner {
    /// Below this, opening more connections takes longer than it saves.
    private static final long PARALLEL_INPUT_BYTES = 8 << 20;

    private static final int MAX_CONNECTIONS = 8;

    private final LoadPlan plan;
    private final Survey survey;
    private final Capacity capacity;
    private final Crew crew;

    public LanePlanner(LoadPlan plan, Survey survey, Capacity capacity, Crew crew) {
        this.plan = plan;
        this.survey = survey;
        this.capacity = capacity;
        this.crew = crew;
    }

    /// The buckets for a new load. They stay with it, since its ledger is kept by part.
    public Buckets chooseBuckets() {
        int connections = connectionsPerDistribution();
        if (connections == 1 || survey.sites().stream().noneMatch(this::isKeyed)) {
            return Buckets.NONE;
        }
        return IntStream.range(0, survey.columns().size())
                .filter(column ->
                        Router.canHash(survey.columns().get(column).type().kind()))
                .filter(column -> survey.sites().stream().allMatch(site -> isSplitBy(site, column)))
                .mapToObj(column -> new Buckets(column, connections))
                .findFirst()
                .orElse(Buckets.NONE);
    }

    /// @param refused whether a server has refused a row, so that rows must go through staging
    /// @param narrow whether to do without the extra connections of tables that have no key
    public Schedule schedule(Book book, Footing footing, boolean refused, boolean narrow) {
        Parts parts = new Parts(survey.sites().size(), book.buckets());
        Set<Integer> begun = footing.holdings().spansByPart().keySet();
        int connections = narrow || parts.buckets().count() > 1 ? 1 : connectionsPerDistribution();
        List<Lane> lanes = new ArrayList<>();
        List<LaneTarget> targets = new ArrayList<>();
        for (int part = 0; part < parts.count(); part++) {
            // A reload's one batch is its whole share, and another would empty the table again.
            if (survey.mode() instanceof LoadMode.Reload && begun.contains(part)) {
                continue;
            }
            Survey.Site site = survey.sites().get(parts.distributionOf(part));
            int partLanes = isKeyed(site) ? 1 : connections;
            int tableLanes = partLanes * parts.buckets().count();
            long batchRows = commitsInBatches(book)
                    ? Math.ceilDiv(plan.writing().batchRows(), tableLanes)
                    : LaneTarget.ONE_BATCH;
            for (int turn = 0; turn < partLanes; turn++) {
                targets.add(new LaneTarget(
                        lanes.size(),
                        site.distribution(),
                        capacity.identityOf(site.login()),
                        site.shape(),
                        batchRows,
                        tableLanes == 1,
                        tableLanes == 1 && batchRows == LaneTarget.ONE_BATCH && !begun.contains(part)));
                lanes.add(new Lane(part, leastBusyOwner(site.login().address(), lanes)));
            }
        }
        boolean staged = refused || plan.writing().needsStaging();
        AttemptPlan attempt = new AttemptPlan(
                footing.attempt(),
                survey.columns(),
                survey.rules(),
                parts.refine(survey.topology().routing()),
                parts.count(),
                lanes,
                survey.mode(),
                staged,
                plan.writing().dropDuplicates(),
                commitRule(book, targets, staged));
        return new Schedule(attempt, targets);
    }

    private CommitRule commitRule(Book book, List<LaneTarget> targets, boolean staged) {
        List<Login> logins =
                targets.stream().map(target -> target.distribution().login()).toList();
        if (targets.size() <= 1
                || commitsApart()
                || (plan.writing().independent() && !capacity.canPrepare(logins, staged))) {
            return book.isLedger() ? CommitRule.RECORDED : CommitRule.UNRECORDED;
        }
        capacity.requirePreparing(survey.table().name().toString(), logins, staged, Objections.STOP);
        return CommitRule.PREPARED;
    }

    /// What a pipe's load left out may never be sent again, so even with `-m` it commits as one wherever it can.
    private boolean commitsApart() {
        return plan.writing().independent() && !survey.input().isPiped();
    }

    private boolean commitsInBatches(Book book) {
        return plan.writing().commitsInBatches()
                && book.isLedger()
                && !survey.input().isPiped()
                && !survey.topology().writesThroughWrapper();
    }

    private int connectionsPerDistribution() {
        int wanted = plan.tuning()
                .connections()
                .orElse(
                        survey.input().isSmallerThan(PARALLEL_INPUT_BYTES)
                                ? 1
                                : Math.clamp(
                                        crew.cores()
                                                / Math.max(1, survey.sites().size()),
                                        1,
                                        MAX_CONNECTIONS));
        boolean shareable = capacity.hasLedger()
                && !(survey.mode() instanceof LoadMode.Reload)
                && !plan.writing().dropDuplicates()
                && survey.sites().stream().allMatch(site -> site.traits().allowsParallelWriters());
        List<Login> transactions = survey.sites().stream()
                .flatMap(site -> Collections.nCopies(wanted, site.login()).stream())
                .toList();
        return shareable && (commitsApart() || capacity.canPrepare(transactions, true)) ? wanted : 1;
    }

    private boolean isKeyed(Survey.Site site) {
        return survey.mode() instanceof LoadMode.Upsert || !Sharing.isFree(site.traits());
    }

    private boolean isSplitBy(Survey.Site site, int column) {
        List<String> names = site.distribution().columnNames();
        return survey.mode() instanceof LoadMode.Upsert upsert
                ? site.traits()
                        .upsertSplitColumns(
                                upsert.keyColumns().stream().map(names::get).toList())
                        .contains(names.get(column))
                : Sharing.isExactBy(site.traits(), names.get(column));
    }

    private int leastBusyOwner(Address server, List<Lane> lanes) {
        return IntStream.range(0, crew.members().size())
                .filter(worker -> crew.members().get(worker).serves(server))
                .boxed()
                .min(Comparator.comparingLong(worker ->
                        lanes.stream().filter(lane -> lane.owner() == worker).count()))
                .orElseThrow();
    }
}
