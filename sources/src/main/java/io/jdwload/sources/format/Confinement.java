package io.jdwload.sources.format;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import javax.xml.transform.Source;
import javax.xml.transform.stax.StAXSource;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.Configuration;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.functions.SystemFunction;
import net.sf.saxon.functions.registry.BuiltInFunctionSet;
import net.sf.saxon.lib.Feature;
import net.sf.saxon.lib.ResourceRequest;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.trans.XPathException;

/// Lets a stylesheet read local files, but neither reach the network nor write anything but its text.
final class Confinement {
    private static final int XPATH_VERSION = 31;
    private static final int XSLT_VERSION = 30;

    private Confinement() {}

    static void apply(Configuration saxon) {
        // This also rules out xsl:result-document and the environment's variables.
        saxon.setConfigurationProperty(Feature.ALLOW_EXTERNAL_FUNCTIONS, false);
        // Every function that takes an address asks this first.
        saxon.setResourceResolver(Confinement::resolve);
        saxon.setCollectionFinder((_, _) -> {
            throw new XPathException("A stylesheet may not use collections");
        });
        for (BuiltInFunctionSet functions :
                List.of(saxon.getXPathFunctionSet(XPATH_VERSION), saxon.getXSLTFunctionSet(XSLT_VERSION))) {
            BuiltInFunctionSet.Entry transform = functions.getFunctionDetails("transform", 1);
            transform.ensurePopulated();
            transform.implementationFactory = NoTransform::new;
        }
        // parse-xml() uses a parser of Saxon's choice.
        saxon.setParseOptions(saxon.getParseOptions()
                .withParserFeature("http://apache.org/xml/features/disallow-doctype-decl", true));
    }

    private static Source resolve(ResourceRequest request) throws XPathException {
        byte[] bytes = readLocal(request.uri);
        try {
            return ResourceRequest.XML_NATURE.equals(request.nature)
                            || ResourceRequest.XSLT_NATURE.equals(request.nature)
                    ? parse(bytes, request.uri)
                    : new StreamSource(new ByteArrayInputStream(bytes), request.uri);
        } catch (XMLStreamException e) {
            throw new XPathException(request.uri + ": " + XmlReaders.describe(e));
        }
    }

    /// A `file:` address with a host would be fetched from that host.
    private static byte[] readLocal(String address) throws XPathException {
        try {
            URI uri = URI.create(address);
            if (!"file".equals(uri.getScheme()) || uri.getRawAuthority() != null) {
                throw new XPathException("A stylesheet may read only local files, not " + address);
            }
            return Files.readAllBytes(Path.of(uri));
        } catch (IOException | IllegalArgumentException _) {
            throw new XPathException("Cannot read " + address);
        }
    }

    static Source parse(byte[] document, String address) throws XMLStreamException {
        return new StAXSource(XmlReaders.open(new ByteArrayInputStream(document), address));
    }

    /// The real one can run a stylesheet under a fresh configuration, which has none of these limits.
    private static final class NoTransform extends SystemFunction {
        @Override
        public Sequence call(XPathContext context, Sequence[] arguments) throws XPathException {
            throw new XPathException("A stylesheet may not start another with transform()");
        }
    }
}
