// Preloaded, this makes every lock fail as on a Lustre file system that is mounted without them.
#include <cerrno>

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

// The system's declarations take other parameters, so these have its names only for the linker.
int fail_to_lock() asm("flock");
int control(int file, int command, void* argument) asm("fcntl");
int control_64(int file, int command, void* argument) asm("fcntl64");

int fail_to_lock() {
  errno = ENOSYS;
  return -1;
}

int control(int file, int command, void* argument) {
  const bool locks = command == F_GETLK || command == F_SETLK || command == F_SETLKW;
  return locks ? fail_to_lock() : static_cast<int>(syscall(SYS_fcntl, file, command, argument));
}

int control_64(int file, int command, void* argument) { return control(file, command, argument); }
