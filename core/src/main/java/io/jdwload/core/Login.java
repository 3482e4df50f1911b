package io.jdwload.core;

import org.jspecify.annotations.Nullable;

/// All that is needed to connect to one database.
///
/// @param sslMode libpq's `sslmode`
/// @param sslRootCertificate the path of libpq's `sslrootcert`, on the host that connects
public record Login(
        Address address,
        String database,
        String user,
        @Nullable String password,
        String sslMode,
        @Nullable String sslRootCertificate) {

    /// Leaves out the password, so that a login is safe to print.
    @Override
    public String toString() {
        return user + "@" + address + "/" + database;
    }
}
