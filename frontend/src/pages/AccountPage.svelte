<script lang="ts">
  import SettingsPage from "../ui/SettingsPage.svelte";
  import Password from "../views/account/Password.svelte";
  import Tokens from "../views/account/Tokens.svelte";
</script>

<SettingsPage title="Account" width={760}>
  <Password />
  <Tokens />
</SettingsPage>
