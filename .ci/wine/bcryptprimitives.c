/* Rust's standard library takes its random numbers from a DLL that Wine 8 lacks. */
unsigned char SystemFunction036(void *bytes, unsigned long count);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }
