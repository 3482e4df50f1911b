package io.jdwload.sources.format;

import com.ctc.wstx.api.WstxInputProperties;
import io.jdwload.sources.ReadOptions;
import java.io.InputStream;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLResolver;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/// XML parsers that read the document they are given and nothing else.
final class XmlReaders {
    private static final XMLInputFactory FACTORY = factory();

    private XmlReaders() {}

    static XMLStreamReader open(InputStream document, @Nullable String address) throws XMLStreamException {
        return FACTORY.createXMLStreamReader(address, document);
    }

    /// Such as `line 3: Unexpected close tag`.
    static String describe(XMLStreamException fault) {
        Location at = fault.getLocation();
        String problem = String.valueOf(fault.getMessage()).lines().findFirst().orElse("");
        return (at == null ? "" : "line " + at.getLineNumber() + ": ") + problem;
    }

    /// An external DTD reads as empty. An entity that is external, or was declared there, is an error where it is used,
    /// and so never a gap in a value.
    private static XMLInputFactory factory() {
        // This finds Woodstox. Any other parser would refuse its properties.
        XMLInputFactory factory = XMLInputFactory.newFactory();
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(
                WstxInputProperties.P_DTD_RESOLVER, (XMLResolver) (_, _, _, _) -> InputStream.nullInputStream());
        factory.setProperty(WstxInputProperties.P_CACHE_DTDS, false);
        // Otherwise a fault in text surfaces later, unchecked.
        factory.setProperty("com.ctc.wstx.lazyParsing", false);
        factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, ReadOptions.LONGEST_RECORD_BYTES);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, ReadOptions.LONGEST_RECORD_BYTES);
        return factory;
    }
}
