package dev.sluice.clients;

import dev.sluice.conf.OutageException;
import dev.sluice.conf.SluiceException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Set;
import javax.security.auth.Subject;
import javax.security.auth.kerberos.KerberosTicket;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.AppConfigurationEntry.LoginModuleControlFlag;
import javax.security.auth.login.Configuration;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.security.UserGroupInformation;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An identity for HBase that stays logged in. Hadoop's own keytab login will not do: it is one for
 * the whole JVM, where Spark keeps its tokens; it does nothing unless Hadoop too is secured; and it
 * drops the old ticket before it has a new one.
 */
final class KerberosLogin {
  private static final Logger LOG = LoggerFactory.getLogger(KerberosLogin.class);

  /** A renewal that fails is repeated after this share of the time that the ticket has left. */
  private static final int RETRY_SHARE = 10;

  private final Keytab keytab;
  private final Subject subject = new Subject();
  private long renewAt;
  private long expiresAt;

  KerberosLogin(Keytab keytab) {
    this.keytab = keytab;
    renewIfDue();
  }

  UserGroupInformation user() {
    try {
      return UserGroupInformation.getUGIFromSubject(subject);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot act as " + keytab, e);
    }
  }

  /** Logs in again once half of the ticket's life is over. Throws only when all of it is. */
  synchronized void renewIfDue() {
    if (System.currentTimeMillis() < renewAt) {
      return;
    }
    try {
      logIn();
    } catch (LoginException e) {
      long now = System.currentTimeMillis();
      if (now >= expiresAt) {
        throw explained(e);
      }
      renewAt = now + (expiresAt - now) / RETRY_SHARE;
      LOG.warn("Cannot renew the ticket of {}, which is still valid: {}", keytab, e.getMessage());
    }
  }

  private void logIn() throws LoginException {
    Subject fresh = new Subject();
    new LoginContext("sluice", fresh, null, new FromKeytab()).login();
    KerberosTicket ticket = fresh.getPrivateCredentials(KerberosTicket.class).iterator().next();
    subject.getPrincipals().addAll(fresh.getPrincipals());
    Set<Object> credentials = subject.getPrivateCredentials();
    // The JDK holds this lock while it looks for a ticket.
    synchronized (credentials) {
      credentials.removeIf(KerberosTicket.class::isInstance);
      credentials.add(ticket);
    }
    Instant end = ticket.getEndTime().toInstant();
    expiresAt = end.toEpochMilli();
    renewAt = (System.currentTimeMillis() + expiresAt) / 2;
    LOG.info("Logged in for HBase as {}, until {}", keytab, end);
  }

  private RuntimeException explained(LoginException failure) {
    return ExceptionUtils.indexOfType(failure, IOException.class) >= 0
        ? new OutageException("Cannot reach the KDC to log in as " + keytab, failure)
        : new SluiceException(
            String.format(
                "Kerberos refuses %s: %s. Check that the keytab is current, and this machine's"
                    + " krb5.conf and clock.",
                keytab, failure.getMessage()),
            failure);
  }

  private final class FromKeytab extends Configuration {
    @Override
    public AppConfigurationEntry[] getAppConfigurationEntry(String name) {
      return new AppConfigurationEntry[] {
        new AppConfigurationEntry(
            Keytab.LOGIN_MODULE, LoginModuleControlFlag.REQUIRED, keytab.loginOptions())
      };
    }
  }
}
