/* With _GNU_SOURCE, the addresses of bind () and connect () would be unions. */
#undef _GNU_SOURCE
#include "support/test-fence.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <linux/landlock.h>
#include <netdb.h>
#include <netinet/in.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define WRITING                                                                                    \
  (LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |                                 \
   LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |    \
   LANDLOCK_ACCESS_FS_MAKE_SYM)

/* These take the place of the C library's functions, for every library in the process. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

pid_t
fork (void)
{
  errno = EPERM;
  return -1;
}

int
posix_spawn (pid_t *pid,
             const char *path,
             const posix_spawn_file_actions_t *actions,
             const posix_spawnattr_t *attributes,
             char *const argv[],
             char *const environment[])
{
  return EPERM;
}

__attribute__ ((alias ("posix_spawn"))) typeof (posix_spawn) posix_spawnp;

int
getaddrinfo (const char *name,
             const char *service,
             const struct addrinfo *hints,
             struct addrinfo **found)
{
  return EAI_NONAME;
}

static int listener = -1;

static gboolean
is_network (const struct sockaddr *address)
{
  return address->sa_family == AF_INET || address->sa_family == AF_INET6;
}

int
bind (int fd, const struct sockaddr *address, socklen_t size)
{
  struct sockaddr_in four = { AF_INET, .sin_addr = { htonl (INADDR_LOOPBACK) } };
  struct sockaddr_in6 six = { AF_INET6, .sin6_addr = IN6ADDR_LOOPBACK_INIT };

  if (!is_network (address))
    return (int) syscall (SYS_bind, fd, address, size);
  if (address->sa_family == AF_INET6)
    return (int) syscall (SYS_bind, fd, &six, sizeof six);
  g_atomic_int_set (&listener, fd);
  return (int) syscall (SYS_bind, fd, &four, sizeof four);
}

int
connect (int fd, const struct sockaddr *address, socklen_t size)
{
  struct sockaddr_in own = { 0 };
  int own_fd = g_atomic_int_get (&listener), is_listening = FALSE;

  if (!is_network (address))
    return (int) syscall (SYS_connect, fd, address, size);
  /* The listener may have been closed, and its descriptor given to something else. */
  if (address->sa_family == AF_INET &&
      getsockopt (own_fd, SOL_SOCKET, SO_ACCEPTCONN, &is_listening, &(socklen_t){ sizeof (int) }) ==
          0 &&
      is_listening &&
      getsockname (own_fd, (struct sockaddr *) &own, &(socklen_t){ sizeof own }) == 0 &&
      own.sin_family == AF_INET)
    return (int) syscall (SYS_connect, fd, &own, sizeof own);
  errno = ECONNREFUSED;
  return -1;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

static void
allow (int rules, const char *path, guint64 access)
{
  struct landlock_path_beneath_attr rule = { access, open (path, O_RDONLY | O_CLOEXEC) };

  if (rule.parent_fd < 0)
    return;
  g_assert_no_errno (
      (int) syscall (SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0));
  close (rule.parent_fd);
}

gboolean
test_fence_in (void)
{
  struct landlock_ruleset_attr wanted = { WRITING };
  int rules = (int) syscall (SYS_landlock_create_ruleset, &wanted, sizeof wanted, 0);

  g_assert_cmpstr (g_getenv ("TMPDIR"), ==, g_getenv ("HOME"));
  /* The bus would start programs on our behalf. */
  g_setenv ("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  g_setenv ("GIO_USE_PROXY_RESOLVER", "dummy", TRUE);
  g_unsetenv ("MESA_SHADER_CACHE_DIR");
  if (rules < 0)
    return FALSE;

  allow (rules, g_getenv ("TMPDIR"), WRITING);
  allow (rules, "/dev/null", LANDLOCK_ACCESS_FS_WRITE_FILE);
  g_assert_no_errno (prctl (PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
  g_assert_no_errno ((int) syscall (SYS_landlock_restrict_self, rules, 0));
  close (rules);
  return TRUE;
}
