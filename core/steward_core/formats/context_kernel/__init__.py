"""Context Kernel: `.kernel/KERNEL.md` and its daily journals."""
