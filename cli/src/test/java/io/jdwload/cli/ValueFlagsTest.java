package io.jdwload.cli;

import static io.jdwload.cli.Reader.bytes;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValueFlagsTest {
    @TempDir
    Path directory;

    @Test
    void emptyFieldsBecomeNullBeforeBlanksAreTrimmed() {
        Reader t = new Reader(directory, "id int4, v text");
        String file = "1,\n2,  \n3, abc \n4,\" q \"\n";

        t.read(file).givesOnly("1,", "2,  ", "3, abc ", "4, q ");
        t.read(file, "-c").givesOnly("1,", "2,", "3,abc", "4,q");
        t.read(file, "-E").givesOnly("1,\\N", "2,  ", "3, abc ", "4, q ");
        t.read(file, "-c", "-E").givesOnly("1,\\N", "2,", "3,abc", "4,q");
    }

    @Test
    void eachColumnMayHaveItsOwnDateOrder() {
        Reader t = new Reader(directory, "born date, seen timestamp, left date");
        Path orders = t.file("orders", bytes("Born= DD-mm-YYYY\r\nSeen= yyyy-MM-dd HH:mm:ss.fff\r\n"));
        String file = "03/04/2024,03/04/24 1:02 PM,03/04/2024\n";

        t.read(file, "-D", "mdy", "-dt", orders.toString()).givesOnly("2024-04-03,2003-04-24 13:02:00,2024-03-04");
        t.read(file).rejecting("1 AMBIGUOUS_DATE").saying("-D");
        t.stops("is no date order", file, "-D", "dm");
        t.stops(
                "-dt names \"died\"",
                file,
                "-dt",
                t.file("orders", bytes("died=dmy")).toString());
    }

    @Test
    void aSeparatorInANumberIsARejectThatNamesTheFlags() {
        Reader t = new Reader(directory, "n int4, x numeric");
        String file = "1;1,234\n1.000;2\n";

        t.read(file)
                .rejecting("1 AMBIGUOUS_NUMBER", "2 AMBIGUOUS_NUMBER")
                .saying("--decimal-comma", "--thousands-separator");
        t.read(file, "--thousands-separator", ",").givesOnly("1,1234", "1,2");
        t.read(file, "--decimal-comma").gives("1,1.234").rejecting("2 AMBIGUOUS_NUMBER");
        t.read(file, "--decimal-comma", "--thousands-separator", ".").givesOnly("1,1.234", "1000,2");
        t.stops("Add --decimal-comma", file, "--thousands-separator", ".");
        t.stops("Leave out --decimal-comma", file, "--decimal-comma", "--thousands-separator", ",");
    }

    @Test
    void constantsFillTheColumnsThatTheFileLacks() {
        Reader t = new Reader(directory, "day date, id int4, origin text, v text");

        t.read("1,a\n", "--set", "Day=2024-04-03", "--set", "origin=x=y").givesOnly("2024-04-03,1,x=y,a");
        t.read("v,id\na,1\n", "--set", "day=", "--set", "origin=").givesOnly("\\N,1,,a");
    }

    @Test
    void aConstantIsCheckedBeforeAnythingIsRead() {
        Reader t = new Reader(directory, "id int4, n int4");

        t.stops("--set n: \"x\" is not a valid integer", "1\n", "--set", "n=x");
        t.stops("--set names \"m\"", "1\n", "--set", "m=1");
        t.stops("twice", "1\n", "--set", "n=1", "--set", "N=2");
        t.stops("then =", "1\n", "--set", "n");
        t.stops("both a field and --set", "id,n\n1,2\n", "--set", "n=1");
        t.stops("No column is left", "1\n", "--set", "n=1", "--set", "id=1");
    }
}
