package io.jdwload.cli;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jdwload.core.Address;
import io.jdwload.core.Login;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

class CommandLineTest {
    private static final Login CONTROL = new Login(new Address("db", 5432), "sales", "ann", "hunter2", "prefer", null);
    private static final List<String> LOGIN = List.of("-S", "postgresql://ann@db:5432/sales");

    @TempDir
    Path directory;

    @Test
    void noArgumentsGiveABriefUsage() {
        Run run = run().exits(2).says("Usage: jdwload -i FILE -T TABLE", "--help");

        assertThat(run.err().lines()).hasSizeLessThan(10);
    }

    @Test
    void theHelpHasGroupsExamplesCommandsAndALongNameForEveryFlag() {
        run("-T", "t", "--help").exits(0).says("Table:", "Login:", "Examples:", "Commands:", "abandon");

        assertThat(command().options()).allMatch(option -> option.longestName().startsWith("--"));
    }

    @ParameterizedTest
    @CsvSource({
        "--tabel, --table",
        "-mode, --mode",
        "-RV, -rv",
        "\u2013M, -M",
        "--delimiter, --field-delimiter",
        "--reject-fle=x, --reject-file",
        "statu, status"
    })
    void aSlipGetsASuggestion(String typed, String meant) {
        assertThat(run(typed).exits(2).err().replace(typed + ".", "")).contains("Did you mean", meant);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-", "--", "*", "-inf", "-T-", "@file", "status", "a=b", "", " ", "\r\n", "\"|\""})
    void aValueArrivesAsItWasWritten(String value) {
        ParseResult parsed = parse("-i", "a", "b", "-t", value, "--null=" + value, "-E", "-i", "c");

        assertThat(parsed.matchedOption("-t").originalStringValues()).containsExactly(value);
        assertThat(parsed.matchedOption("--null").originalStringValues()).containsExactly(value);
        assertThat(parsed.matchedOption("-i").originalStringValues()).containsExactly("a", "b", "c");
        assertThat(parsed.hasMatchedOption("-E")).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-E", "--help", "-T=x", "--"})
    void aPasswordMayLookLikeAFlag(String password) {
        ParseResult parsed = parse("-P", password, "-T", "t");

        assertThat(parsed.matchedOptionValue("-P", "")).isEqualTo(password);
        assertThat(parsed.matchedOptions()).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -s -E               | -s needs a value
            -T                  | -T needs a value
            -T a --table b      | -T is given twice
            -s a.txt b.txt      | single quotes
            -E=maybe            | true or false
            -Phunter2           | a space between
            -P two hunter2      | Quote a password
            -P hunter2 -P x     | given twice
            -i a -T t -W -P hunter2 | Leave out either
            """)
    void aWrongLineNamesItsCureAndNoPassword(String line, String cure) {
        assertThat(run(line.split(" ")).exits(2).says(cure).err()).doesNotContain("hunter2");
    }

    @Test
    void theCommandLineOverridesTheParameterFile() throws IOException {
        String text = "\uFEFF# nightly\r\nrt=percentage\r\n rv = 25 \r\n\r\nE\r\nc\r\nm=false\r\nt=\t\r\n"
                + "null=NA\r\nnull=n/a\r\ni=/old.txt\r\nconnections=2\r\nR=/my files/x=1.bad\r\n";
        for (var charset : List.of(UTF_8, UTF_16LE)) {
            Path file = Files.writeString(directory.resolve("parameters.txt"), text, charset);

            assertThat(String.join(
                            "|", repeat("-c=false", "--reject-value", "3", "-f", file.toString(), "-i", "/new.txt")))
                    .isEqualTo(String.join("|", LOGIN) + "|-rv|3|-rt|percentage|-E|-t|\t|--null|NA|--null|n/a"
                            + "|--connections|2|-R|/my files/x=1.bad|-i|/new.txt");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            U=ann                            | no user or password
            password=hunter2                 | no user or password
            S=postgresql://ann:hunter2@db/x  | no user or password
            S=postgresql://db?password=hunter2 | no user or password
            hunter2                          | NAME=VALUE
            tabel=t                          | Did you mean --table?
            rv                               | -rv needs a value
            f=other.txt                      | cannot name another
            """)
    void aWrongParameterIsNamedByItsLine(String line, String cure) throws IOException {
        Path file = Files.writeString(directory.resolve("parameters.txt"), "E\n" + line);

        assertThat(run("-f", file.toString()).exits(2).says(file + ":2: ", cure).err())
                .doesNotContain("hunter2");
    }

    @Test
    void aRepeatedCommandWorksFromAnyDirectoryAndHasNoPassword() {
        String here = Path.of("").toAbsolutePath() + "/";

        List<String> repeated = repeat("-P", "hunter2", "-U", "ann", "--null=-E", "-R", "x.bad", "-i", "*.csv", "-");

        assertThat(repeated.subList(LOGIN.size(), repeated.size()))
                .containsExactly("--null=-E", "-R", here + "x.bad", "-i", here + "*.csv", "-i", "-");
        assertThat(repeat(repeated.toArray(String[]::new))).isEqualTo(repeated);
    }

    /// A new option that takes a path as text must say FILE, or a repeated command would look for it elsewhere.
    @Test
    void everyOptionWhoseLabelSuggestsAPathIsKnownAsOne() {
        assertThat(command().options())
                .filteredOn(option -> option.paramLabel().matches("(?i).*(file|dir|path).*"))
                .isNotEmpty()
                .allMatch(Flag::namesFiles);
        assertThat(command().options())
                .filteredOn(option -> option.arity().max() > 1)
                .extracting(OptionSpec::shortestName)
                .containsExactly("-i");
    }

    private static Run run(String... words) {
        return Run.of(Map.of(), words);
    }

    private static List<String> repeat(String... words) {
        return Arguments.toRepeat(parse(words), CONTROL);
    }

    private static ParseResult parse(String... words) {
        CommandSpec command = command();
        return Main.configure(command.commandLine()).parseArgs(Flags.words(Flags.read(command, List.of(words))));
    }

    private static CommandSpec command() {
        return new CommandLine(new LoadCommand(Terminal.system())).getCommandSpec();
    }
}
