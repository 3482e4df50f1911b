package io.jdwload.coordinator.attempt;

import io.jdwload.coordinator.book.Book;
import io.jdwload.coordinator.book.TableTurn;
import io.jdwload.coordinator.plan.LoadPlan;
import io.jdwload.coordinator.plan.Survey;
import io.jdwload.coordinator.report.Cancellation;
import io.jdwload.coordinator.report.LoadListener;
import io.jdwload.postgres.session.Servers;

/// What all the attempts of one run share.
public record Setting(
        LoadPlan plan,
        Survey survey,
        Book book,
        Servers servers,
        TableTurn turn,
        LoadListener listener,
        Cancellation cancellation) {}
