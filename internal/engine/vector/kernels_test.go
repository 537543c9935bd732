package vector

import (
	"testing"

	"golang.org/x/sys/cpu"
)

// eachKernel runs a test with the best kernels that this processor has, and then with each lesser kind.
func eachKernel(t *testing.T, test func(t *testing.T)) {
	had := cpu.X86
	defer func() { cpu.X86 = had }()
	t.Run("best", test)
	cpu.X86.HasAVX512VBMI = false
	t.Run("AVX2 at most", test)
	cpu.X86.HasAVX2 = false
	t.Run("portable", test)
}
