package io.jdwload.core.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SpansTest {
    private static final int SIZE = 60;

    @Test
    void agreesWithABitSetWhateverTheOrderAndOverlap() {
        for (int seed = 0; seed < 500; seed++) {
            Random random = new Random(seed);
            Spans spans = new Spans();
            BitSet expected = new BitSet();
            for (int added = random.nextInt(12); added > 0; added--) {
                int start = random.nextInt(SIZE);
                int end = start + random.nextInt(10);
                spans.add(new Span(start, end));
                expected.set(start, end);
            }
            for (int position = 0; position < SIZE + 10; position++) {
                int edge = expected.get(position) ? expected.nextClearBit(position) : expected.nextSetBit(position);
                assertThat(spans.contains(position)).as("seed %d", seed).isEqualTo(expected.get(position));
                assertThat(spans.edgeAfter(position)).as("seed %d", seed).isEqualTo(edge < 0 ? Long.MAX_VALUE : edge);
            }
        }
    }
}
