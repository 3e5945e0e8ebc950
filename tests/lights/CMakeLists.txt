farol_add_test(lights radix_sort_test.cpp LINK farol::lights farol::native)
