package io.jdwload.postgres.login;

import java.util.Map;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.AppConfigurationEntry.LoginModuleControlFlag;
import javax.security.auth.login.Configuration;

/// Lets the driver answer a server's GSS request with the ticket that `kinit` left.
public final class Kerberos extends Configuration {
    private Kerberos() {}

    /// Holds for the whole process, so it is not for a worker, which would lend its ticket to every client.
    public static void useTicketCache() {
        if (System.getProperty("java.security.auth.login.config") == null) {
            Configuration.setConfiguration(new Kerberos());
        }
    }

    @Override
    public AppConfigurationEntry[] getAppConfigurationEntry(String application) {
        return new AppConfigurationEntry[] {
            new AppConfigurationEntry(
                    "com.sun.security.auth.module.Krb5LoginModule",
                    LoginModuleControlFlag.REQUIRED,
                    Map.of("useTicketCache", "true", "doNotPrompt", "true"))
        };
    }
}
