// Both patterns run in linear time: each repeat is bounded or cannot start inside itself.

/** A private key. One that was cut short has no last line, and ends where its base64 does. */
export const PRIVATE_KEY =
  /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:((?:(?!-----)[^]){0,20000})-----END [A-Z\d ]{0,40}-----|(?:(?:\s|\\[rn]){1,20}(?:[A-Za-z\d+/=]{16,5000}|(?:Proc-Type|DEK-Info): [\w,-]{1,80})){1,400})/g;

/** A token in one of the formats that services give out. */
export const TOKEN =
  /(?:(?<![A-Za-z\d])|(?<=\\[nrt]))(?:(?:gh[pousr]_|npm_|hf_|gsk_|xai-|[sr]k_(?:live|test)_|whsec_|do[opr]_v1_|shp(?:at|ca|pa|ss)_|lin_api_|sbp_)[A-Za-z\d]{16,999}|(?:github_pat_|gl(?:pat|rt|dt|ptt)-|xox[a-z]-|xapp-\d-|AIza|GOCSPX-|ya29\.|pypi-AgE|dckr_pat_|hvs\.|sk-ant-|sk-proj-|AGE-SECRET-KEY-)[\w-]{16,999}|sk-[\w-]{0,40}?[A-Za-z\d]{20}[\w-]{0,999}|A[KS]IA[A-Z\d]{16}\b|SG\.[\w-]{16,80}\.[\w-]{16,80}|(?<![_-])eyJ[\w-]{8,2000}\.eyJ[\w-]{8,9000}\.[\w-]{0,2000})/g;
