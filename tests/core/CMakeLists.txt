farol_add_test(core collection_test.cpp light_test.cpp result_test.cpp LINK farol::core)
