/* A plugin for QEMU 7 or 8. At each getppid, it prints how many instructions the program has run since the last. */
#include <stdint.h>
#include <stdio.h>

enum { GETPPID = 173 }; /* on ARM64 */

/* The plugin interface, whose header Debian does not ship. */
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*translated)(uint64_t, void *));
void qemu_plugin_register_vcpu_tb_exec_cb(void *block, void (*ran)(unsigned, void *), int flags, void *data);
void qemu_plugin_register_vcpu_syscall_cb(uint64_t id, void (*called)(uint64_t, unsigned, int64_t));
size_t qemu_plugin_tb_n_insns(const void *block);

int qemu_plugin_version = 1;
static size_t count;

static void ran(unsigned cpu, void *size) { count += (size_t)size; }

static void translated(uint64_t id, void *block) {
    qemu_plugin_register_vcpu_tb_exec_cb(block, ran, 0, (void *)qemu_plugin_tb_n_insns(block));
}

static void called(uint64_t id, unsigned cpu, int64_t number) {
    if (number == GETPPID) dprintf(1, "%zu\n", count), count = 0;
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
    qemu_plugin_register_vcpu_tb_trans_cb(id, translated);
    qemu_plugin_register_vcpu_syscall_cb(id, called);
    return 0;
}
