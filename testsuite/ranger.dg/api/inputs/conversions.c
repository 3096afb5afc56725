unsigned char guarded(int n) { if (n < 0 || n > 255) return 0; return n; }
unsigned char lossy(int n) { if (n < 0 || n > 256) return 0; return n; }
