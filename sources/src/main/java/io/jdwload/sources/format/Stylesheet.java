package io.jdwload.sources.format;

import io.jdwload.core.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import javax.xml.transform.stax.StAXSource;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.Serializer;
import net.sf.saxon.s9api.XmlProcessingError;
import net.sf.saxon.s9api.XsltCompiler;
import net.sf.saxon.s9api.XsltExecutable;
import net.sf.saxon.s9api.XsltTransformer;

/// A user's XSLT stylesheet, compiled.
final class Stylesheet {
    private final Processor processor = new Processor(false);
    private final XsltExecutable executable;

    Stylesheet(Path file) {
        Confinement.apply(processor.getUnderlyingConfiguration());
        List<XmlProcessingError> errors = new ArrayList<>();
        XsltCompiler compiler = processor.newXsltCompiler();
        compiler.setErrorList(errors);
        try {
            executable = compiler.compile(
                    Confinement.parse(Files.readAllBytes(file), file.toUri().toString()));
        } catch (IOException e) {
            throw Failure.ofFile(Failure.Kind.WRONG_CALL, "read " + file, e);
        } catch (XMLStreamException e) {
            throw unusable(file, XmlReaders.describe(e));
        } catch (SaxonApiException e) {
            throw unusable(
                    file,
                    errors.stream()
                            .filter(error -> !error.isWarning())
                            .findFirst()
                            .map(error -> at(error.getLocation().getLineNumber()) + error.getMessage())
                            .orElse(String.valueOf(e.getMessage())));
        }
    }

    /// Writes UTF-8, whatever the stylesheet asks for.
    void run(InputStream document, OutputStream text) throws IOException {
        StringBuilder lastMessage = new StringBuilder();
        XsltTransformer transformer = executable.load();
        transformer.setErrorReporter(_ -> {});
        transformer.setMessageHandler(
                message -> lastMessage.replace(0, lastMessage.length(), "; it said: " + message.getStringValue()));
        Serializer serializer = processor.newSerializer(text);
        serializer.setOutputProperty(Serializer.Property.METHOD, "text");
        serializer.setOutputProperty(Serializer.Property.ENCODING, "UTF-8");
        transformer.setDestination(serializer);
        try {
            transformer.setSource(new StAXSource(XmlReaders.open(document, null)));
            transformer.transform();
        } catch (XMLStreamException e) {
            throw new IOException(XmlReaders.describe(e), e);
        } catch (SaxonApiException e) {
            throw new IOException(
                    String.valueOf(e.getMessage()).replaceAll("\\s+", " ").replaceAll("[\\w.]+Exception[;:] ", "")
                            + lastMessage,
                    e);
        }
    }

    private static String at(int line) {
        return line > 0 ? "line " + line + ": " : "";
    }

    private static Failure unusable(Path file, String problem) {
        return Failure.wrongCall("The stylesheet %s cannot be used (%s). Correct it.".formatted(file, problem));
    }
}
