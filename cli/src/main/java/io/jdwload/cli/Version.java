package io.jdwload.cli;

import static java.util.Objects.requireNonNullElse;

import picocli.CommandLine.IVersionProvider;

/// The release, from the jar's manifest.
final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
        return new String[] {
            "jdwload " + requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "(not packaged)")
        };
    }
}
