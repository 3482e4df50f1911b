package io.jdwload.sources.format;

import com.fasterxml.jackson.core.JsonGenerator;
import io.jdwload.core.convert.Provenance;
import io.jdwload.sources.ReadOptions;
import io.jdwload.sources.Transformation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashSet;
import java.util.Set;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/// Turns each element of one name into a line of JSON, with a key for each attribute and element inside it. Deeper ones
/// are named by their path, as `address_city`.
///
/// Empty lines keep each record on the line of its start tag, so that a reject's line is the document's.
public record XmlRecords(String recordName) implements Transformation {
    private static final int PIECE_BYTES = 32 << 10;
    private static final int MOST_NAMES_SHOWN = 8;

    @Override
    public InputStream apply(InputStream input) throws IOException {
        try {
            return new Lines(input);
        } catch (XMLStreamException e) {
            throw new IOException(malformed(e), e);
        }
    }

    @Override
    public String describe(IOException fault) {
        return String.valueOf(fault.getMessage());
    }

    private static String malformed(XMLStreamException fault) {
        return "cannot be read as XML (%s). Correct it; external entities and DTDs are never fetched."
                .formatted(XmlReaders.describe(fault));
    }

    private final class Lines extends JsonLinesStream {
        private final InputStream input;
        private final XMLStreamReader xml;
        private final ByteArrayOutputStream piece = new ByteArrayOutputStream();
        private final JsonGenerator json = writerTo(piece);
        private final StringBuilder text = new StringBuilder();
        private final Set<String> otherNames = new LinkedHashSet<>();
        private long otherElements;
        private long line = 1;
        private int recordStart;

        Lines(InputStream input) throws IOException, XMLStreamException {
            super(Provenance.XML);
            this.input = input;
            xml = XmlReaders.open(input, null);
        }

        @Override
        byte @Nullable [] nextPiece() throws IOException {
            piece.reset();
            try {
                while (piece.size() < PIECE_BYTES && xml.hasNext()) {
                    if (xml.next() == XMLStreamConstants.START_ELEMENT) {
                        visitElement();
                    }
                }
            } catch (XMLStreamException e) {
                throw new IOException(malformed(e), e);
            }
            json.flush();
            // A root with nothing in it is an export of no rows, but other elements suggest a mistyped name.
            if (piece.size() == 0 && line == 1 && otherElements > 1) {
                throw new IOException("has no element <%s>, but it has %s. Name the one that is a record with --record."
                        .formatted(recordName, String.join(", ", otherNames)));
            }
            return piece.size() == 0 ? null : piece.toByteArray();
        }

        private void visitElement() throws IOException, XMLStreamException {
            if (!xml.getLocalName().equals(recordName)) {
                otherElements++;
                if (otherNames.size() < MOST_NAMES_SHOWN) {
                    otherNames.add(xml.getLocalName());
                }
                return;
            }
            for (int start = xml.getLocation().getLineNumber(); line < start; line++) {
                json.writeRaw('\n');
            }
            recordStart = piece.size();
            json.writeStartObject();
            writeElement("");
            json.writeEndObject();
            json.writeRaw('\n');
            line++;
        }

        /// Reads to the element's end.
        ///
        /// @param path empty for the record itself
        private void writeElement(String path) throws IOException, XMLStreamException {
            boolean nil = xml.getAttributeCount() > 0 && isNil();
            boolean hasAttributes = writeAttributes(path);
            boolean hasChildren = false;
            int textStart = text.length();
            for (int event = xml.next(); event != XMLStreamConstants.END_ELEMENT; event = xml.next()) {
                if (event == XMLStreamConstants.START_ELEMENT) {
                    hasChildren = true;
                    writeElement(below(path, xml.getLocalName()));
                } else if (event != XMLStreamConstants.COMMENT && xml.hasText()) {
                    text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
                }
                if (piece.size() - recordStart + text.length() > ReadOptions.LONGEST_RECORD_BYTES) {
                    throw new IOException("has a record of more than %,d bytes at line %d. Check --record."
                            .formatted(ReadOptions.LONGEST_RECORD_BYTES, line));
                }
            }
            String own = text.substring(textStart);
            text.setLength(textStart);
            String name = path.isEmpty() ? recordName : path;
            // A document that was copied from a web page is indented with no-break spaces.
            boolean onlyLayout = hasChildren
                    ? own.replace('\u00A0', ' ').isBlank()
                    : (own.isEmpty() && hasAttributes) || (own.isBlank() && path.isEmpty());
            if (nil && own.isEmpty()) {
                json.writeNullField(name);
            } else if (!onlyLayout) {
                // Text around elements is not the element's whole value, so it must not pass for that.
                json.writeStringField(hasChildren ? name + "#text" : name, own);
            }
        }

        private boolean isNil() {
            String nil = xml.getAttributeValue(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "nil");
            return "true".equals(nil) || "1".equals(nil);
        }

        /// Tells whether there were any, leaving aside those that speak of the schema or of white space.
        private boolean writeAttributes(String path) throws IOException {
            boolean any = false;
            for (int index = 0; index < xml.getAttributeCount(); index++) {
                String namespace = xml.getAttributeNamespace(index);
                String name = xml.getAttributeLocalName(index);
                if (!XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(namespace)
                        && !(XMLConstants.XML_NS_URI.equals(namespace) && name.equals("space"))) {
                    json.writeStringField(below(path, name), xml.getAttributeValue(index));
                    any = true;
                }
            }
            return any;
        }

        private static String below(String path, String name) {
            return path.isEmpty() ? name : path + "_" + name;
        }

        @Override
        public void close() throws IOException {
            input.close();
        }
    }
}
